import { createHmac } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { afterEach, describe, expect, test, vi } from "vitest";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import { generateSecret } from "@/lib/wire/secret-formats";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";
import { VerificationError, verify } from "./hookwright";

const app = useInstallation();
afterEach(() => void vi.useRealTimers());

const DATA = { name: "Łódź 🙂" };

/** A request as the real sender made it, and what its receiver would pass to `verify`. */
async function delivered(profile) {
  const tenant = await newTenant(app, { brand: "Acme" });
  const { receiver, webhook } = await tenant.addWebhook({ profile });
  const { secret } = profile === "automation" ? await tenant.api.post("/automation-secret/rotate", {}) : webhook;
  const event = await tenant.api.post("/events", { type: "order.created", data: DATA });
  const [{ body, headers }] = await receiver.waitFor(1);
  return { tenant, receiver, webhook, event, options: { profile, brand: "Acme", secret, body, headers } };
}

function outcomeOf(options) {
  try {
    verify(options);
    return "verified";
  } catch (error) {
    if (error instanceof VerificationError) return `${error.status} ${error.reason}`;
    throw error;
  }
}

describe.each(["standard", "plugin", "automation", "callback"])("%s", (profile) => {
  test("a real request verifies, in every shape that frameworks give it", async () => {
    const { options, event } = await delivered(profile);
    const { body, headers, secret } = options;
    const verified = verify(options);
    expect(verified).toEqual({
      id: profile === "automation" ? event.deliveries[0].id : event.id,
      signedAt: expect.any(Date),
      nonce: profile === "plugin" ? headers["x-acme-nonce"] : undefined,
      payload: profile === "automation" ? DATA : expect.objectContaining({ type: "order.created", data: DATA }),
    });

    const pairs = Object.entries(headers);
    for (const shape of [
      { body: body.toString() },
      { body: new Uint8Array(body).buffer },
      { body: new Uint8Array([0, ...body, 0]).subarray(1, -1) },
      { headers: new Headers(headers) },
      { headers: new Map(pairs) },
      { headers: Object.fromEntries(pairs.map(([name, value]) => [name.toUpperCase(), [value]])) },
      { secret: ` ${secret}\r\n`, brand: "ACME ", profile: profile.toUpperCase() },
      { secret: [undefined, "", generateSecret(PROFILES[profile]), secret] },
    ]) {
      expect(verify({ ...options, ...shape })).toEqual(verified);
    }
  });

  test("another secret, a changed body and missing headers are refused, each with its reason", async () => {
    const { options } = await delivered(profile);
    expect(outcomeOf({ ...options, secret: generateSecret(PROFILES[profile]) })).toBe("401 bad_signature");
    expect(outcomeOf({ ...options, body: `${options.body} ` })).toBe("401 bad_signature");
    expect(outcomeOf({ ...options, headers: {} })).toBe("400 missing_header");
  });

  test("the timestamp is checked both ways, and no tolerance turns that off", async () => {
    const { options } = await delivered(profile);
    const signedAt = verify(options).signedAt.getTime();
    const outcomeAfter = (seconds, toleranceSeconds) => {
      vi.setSystemTime(signedAt + seconds * 1000);
      return outcomeOf({ ...options, toleranceSeconds });
    };
    for (const none of [undefined, null, 0, -1, NaN, Infinity]) {
      expect([300, -300].map((seconds) => outcomeAfter(seconds, none))).toEqual(["verified", "verified"]);
      expect([301, -301].map((seconds) => outcomeAfter(seconds, none))).toEqual(Array(2).fill("400 stale_timestamp"));
    }
    expect(outcomeAfter(600, 600)).toBe("verified");
    expect(outcomeAfter(11, 10)).toBe("400 stale_timestamp");
  });
});

test.each(["standard", "callback"])("during a rotation, either %s secret verifies", async (profile) => {
  const { tenant, receiver, webhook, options } = await delivered(profile);
  const { secret } = await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`, {});
  await tenant.api.post("/webhooks/test-signature", { webhookId: webhook.id });
  const [, { body, headers }] = await receiver.waitFor(2);
  expect(outcomeOf({ ...options, body, headers })).toBe("verified");
  expect(outcomeOf({ ...options, body, headers, secret })).toBe("verified");
});

test("an event id header that the signature doesn't cover must agree with the body", async () => {
  const { options } = await delivered("plugin");
  const headers = { ...options.headers, "x-acme-event-id": "evt_other" };
  expect(outcomeOf({ ...options, headers })).toBe("400 event_id_mismatch");
});

test("an automation request isn't accepted on the signature that covers no timestamp", async () => {
  const { options } = await delivered("automation");
  const bodyOnly = `sha256=${createHmac("sha256", options.secret).update(options.body).digest("hex")}`;
  expect(options.headers["x-acme-signature"]).toBe(bodyOnly);
  const headers = { ...options.headers, "x-acme-signature-v2": bodyOnly };
  expect(outcomeOf({ ...options, headers })).toBe("401 bad_signature");
});

describe("a request signed by hand for a profile of your own", () => {
  const secret = "a secret";
  const signature = {
    algorithm: "hmac-sha1",
    content: "{idempotencyKey}|{timestampMs}|{url}|{body}",
    encoding: "hex",
    key: "text",
  };
  const profile = {
    name: "legacy",
    body: "data",
    headers: { "X-Signature": "{timestampMs};{signatures}", "X-Key": "{idempotencyKey}", "X-Event": "{eventId}" },
    signature,
  };
  const mac = (text) => createHmac("sha1", secret).update(text).digest("hex");
  function signed(now = Date.now()) {
    const [url, body] = ["https://example.com/in", JSON.stringify(DATA)];
    const headers = {
      "x-signature": `${now};${mac(`order 7|${now}|${url}|${body}`)}`,
      "x-key": "order 7",
      "x-event": "evt_1",
    };
    return { profile, secret, url, body, headers };
  }

  test("verifies in any spelling that the API takes, and gives the id that is signed", () => {
    const now = Date.now();
    const loose = {
      body: " {Data} ",
      headers: { " x-signature": "{ TimestampMS };{signatures} ", "X-KEY ": "{idempotencykey}" },
      signature: [{ ...signature, algorithm: "HMAC-SHA1", encoding: " Hex", key: "TEXT", format: " {signature}" }],
    };
    for (const each of [profile, loose]) {
      expect(verify({ ...signed(now), profile: each })).toEqual({
        id: "order 7",
        signedAt: new Date(now),
        payload: DATA,
      });
    }
  });

  test("is refused if any part that is signed is changed, missing or old", () => {
    const { headers, ...rest } = signed();
    const outcomeWith = (changed) => outcomeOf({ ...rest, headers: { ...headers, ...changed } });
    expect(outcomeWith({ "x-event": undefined })).toBe("verified");
    expect(outcomeWith({ "x-key": "order 8" })).toBe("401 bad_signature");
    expect(outcomeWith({ "x-key": undefined })).toBe("400 missing_header");
    expect(outcomeOf({ ...signed(), url: "https://example.com/other" })).toBe("401 bad_signature");
    expect(outcomeOf(signed(Date.now() - 302_000))).toBe("400 stale_timestamp");
  });

  test("may have its time and id in the envelope, or no time at all", () => {
    const envelope = { meta: { id: "{eventId}", at: "{timestamp:number}" }, payload: "{data}" };
    const at = Math.floor(Date.now() / 1000);
    const body = JSON.stringify({ meta: { id: "evt_1", at }, payload: DATA });
    const verifyAs = (content, text) =>
      verify({
        profile: {
          body: JSON.stringify(envelope),
          headers: { "X-Mac": "{signatures}" },
          signature: { ...signature, content },
        },
        secret,
        body,
        headers: { "x-mac": mac(text) },
      });
    expect(verifyAs("{timestamp}.{body}", `${at}.${body}`)).toMatchObject({
      id: "evt_1",
      signedAt: new Date(at * 1000),
    });
    expect(verifyAs("{body}", body)).toMatchObject({ id: "evt_1", signedAt: undefined });
  });

  test.each([
    [{ url: undefined }, /Give `url`/],
    [{ profile: "legacy" }, /not legacy\. Give your own as an object/],
    [{ profile: {} }, /body: Required/],
    [{ profile: { ...profile, signature: null, headers: {} } }, /signed profile, not legacy/],
    [
      { profile: { ...profile, signature: { ...signature, algorithm: "md5" } } },
      /signature\.algorithm: Expected one of/,
    ],
    [{ profile: { ...profile, signature: { ...signature, content: "{bdy}" } } }, /\{bdy\} isn't known/],
    [
      { profile: { ...profile, signature: { ...signature, content: "{nonce}{body}" } } },
      /signs \{nonce\}, which neither/,
    ],
    [{ profile: "v1a", secret: `whsk_${Buffer.alloc(32, 7).toString("base64")}` }, /Use its public key/],
  ])("with mistake %#, says what is wrong with the call", (mistake, message) => {
    expect(() => verify({ ...signed(), ...mistake })).toThrow(TypeError);
    expect(() => verify({ ...signed(), ...mistake })).toThrow(message);
  });
});

describe("a request signed by the Standard Webhooks library", () => {
  const secret = generateSecret(PROFILES.standard);
  function signed(body = '{"id":"evt_1"}') {
    const now = new Date();
    const headers = {
      "webhook-id": "evt_1",
      "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
      "webhook-signature": new Webhook(secret).sign("evt_1", now, body),
    };
    return { secret, body, headers };
  }

  test("verifies with the defaults", () => {
    expect(verify(signed()).payload).toEqual({ id: "evt_1" });
  });

  test("is refused if it isn't JSON, or its timestamp is no number", () => {
    expect(outcomeOf(signed("hello"))).toBe("400 invalid_json");
    const { headers, ...rest } = signed();
    expect(outcomeOf({ ...rest, headers: { ...headers, "webhook-timestamp": "1e9" } })).toBe("400 bad_timestamp");
  });

  test.each([
    [{ body: { id: "evt_1" } }, /raw body.*exact bytes.*express\.raw/],
    [{ body: undefined }, /raw body/],
    [{ secret: undefined }, /needs `secret`/],
    [{ secret: [" "] }, /needs `secret`/],
    [{ secret: "whsec_" }, /no secret of the standard profile/],
    [{ profile: "partner" }, /not partner/],
    [{ profile: "constructor" }, /not constructor/],
  ])("with %j, is the caller's mistake and not a refusal", (mistake, message) => {
    expect(() => verify({ ...signed(), ...mistake })).toThrow(TypeError);
    expect(() => verify({ ...signed(), ...mistake })).toThrow(message);
  });
});
