// This service's side of Hookwright: publishing, and the refresh URL.
import { createHmac, timingSafeEqual } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const { HOOKWRIGHT_URL = "http://localhost:3000", HOOKWRIGHT_API_KEY = "" } = process.env;
const TOLERANCE_SECONDS = 300;
const PUBLISH_TRIES = 10;

async function call(method, path, body) {
  const response = await fetch(`${HOOKWRIGHT_URL}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${HOOKWRIGHT_API_KEY.trim()}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error.message), { status: response.status });
  return answer;
}

/** The idempotency key makes it safe to try again, and gives receivers one event id however often this runs. */
export async function publish(type, data) {
  for (let tries = 1; ; tries++) {
    try {
      return await call("POST", "/events", { type, data, idempotencyKey: `${data.job_id}:${type}` });
    } catch (error) {
      if (error.status < 500 || tries === PUBLISH_TRIES) throw error;
      await sleep(tries * 1000);
    }
  }
}

/** Resolves with the secret that signs the calls. A real service does this once and keeps the secret. */
export async function registerRefreshUrl(name, refreshUrl) {
  const known = (await call("GET", "/event-types?limit=250")).data.find((type) => type.name === name);
  const { id } = known ?? (await call("POST", "/event-types", { name }));
  await call("PATCH", `/event-types/${id}`, { refreshUrl: null });
  return (await call("PATCH", `/event-types/${id}`, { refreshUrl })).refreshSecret;
}

/** Calls to a refresh URL are signed as the `standard` profile is. */
export function isFromHookwright(secret, headers, body) {
  const { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signatures = "" } = headers;
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) return false;
  const key = Buffer.from(secret.replace("whsec_", ""), "base64");
  const expected = Buffer.from(
    `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.`).update(body).digest("base64")}`,
  );
  return signatures
    .split(" ")
    .map((signature) => Buffer.from(signature))
    .some((given) => given.length === expected.length && timingSafeEqual(given, expected));
}
