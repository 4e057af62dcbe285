import { describe, expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newReceiver, newTenant, POLLING, storedId } from "@/testing/tenant";

const app = useInstallation();
const HOURLY = { retryPolicy: "CUSTOM", retryDelays: [3600], maxConcurrency: 1 };
const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const numbered = (count, type = "order.created") => ({ events: upTo(count).map((data) => ({ type, data })) });
const numbersIn = (requests) => requests.map(({ body }) => Number(body));

async function watchedWebhook(fields, answer) {
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook(fields, answer);
  const lane = { tenantId: storedId("tenant", tenant.id), webhookId: storedId("webhook", webhook.id) };
  const path = `/webhooks/${webhook.id}`;
  const health = async () => (await tenant.api.get(path)).health;
  return {
    ...tenant,
    ...lane,
    path,
    receiver,
    health,
    failedAttempts: (count) =>
      expect.poll(async () => (await tenant.api.get("/stats")).totals.failedAttempts, POLLING).toBe(count),
    async probeWait() {
      const { nextProbeAt, lastFailureAt } = await health();
      return Math.round((Date.parse(nextProbeAt) - Date.parse(lastFailureAt)) / 1000);
    },
    async probeNow() {
      await app.sql("update hookwright.webhook_lane set next_probe_at = now() where webhook_id = $1", lane.webhookId);
      await app.services.wakeLanes([lane.webhookId]);
    },
  };
}

describe("the breaker", () => {
  test("opens after 50 failures, probes with the oldest at growing waits, and closes at the first success", async () => {
    const hook = await watchedWebhook({ profile: "partner", ...HOURLY }, 503);
    await hook.api.post("/events/batch", numbered(70));

    await hook.failedAttempts(50);
    const waits = [await hook.probeWait()];
    for (let probes = 1; probes <= 6; probes++) {
      await hook.probeNow();
      await hook.failedAttempts(50 + probes);
      waits.push(await hook.probeWait());
    }
    expect(waits).toEqual([10, 20, 40, 80, 160, 300, 300]);
    expect(numbersIn(hook.receiver.requests)).toEqual(upTo(56));

    hook.receiver.answerWith(200);
    await hook.probeNow();
    expect(numbersIn(await hook.receiver.waitFor(70))).toEqual(upTo(70));
    expect(await hook.health()).toMatchObject({ state: "healthy", nextProbeAt: null });
  });

  test.each([
    ["of another type, before more bad ones", "order.shipped", 20],
    ["of the same type", "order.created", 0],
  ])("probes with a good event %s", async (_name, type, moreBad) => {
    const hook = await watchedWebhook({ profile: "partner", ...HOURLY }, ({ body }, response) =>
      response.writeHead(String(body) === "-1" ? 200 : 500).end(),
    );
    await hook.api.post("/events/batch", numbered(60));
    await hook.failedAttempts(50);
    await hook.api.post("/events/batch", {
      events: [...numbered(moreBad).events, { type, data: -1 }, ...numbered(moreBad).events],
    });
    await hook.probeNow();
    expect(numbersIn(await hook.receiver.waitFor(51))[50]).toBe(-1);
  });

  test.each([
    ["whose type failed before", "order.shipped", 60, 1],
    ["behind a bad one of its type", "order.created", 60, 2],
    ["that was there before it opened", "order.created", 50, 4],
  ])("while bad events keep coming, gets to a good one %s", async (_name, type, bad, probes) => {
    const hook = await watchedWebhook({ profile: "partner", ...HOURLY }, ({ body }, response) =>
      response.writeHead(String(body) === "-1" ? 200 : 500).end(),
    );
    const good = { type, data: -1 };
    const before = [{ type, data: 0 }, ...numbered(bad - 1).events, ...(bad === 50 ? [good] : [])];
    await hook.api.post("/events/batch", { events: before });
    await hook.failedAttempts(50);
    await hook.api.post("/events/batch", { events: [...numbered(1).events, ...(bad === 50 ? [] : [good])] });
    for (let probe = 0; probe < probes; probe++) {
      await hook.failedAttempts(50 + probe);
      await hook.publish({ data: 0 });
      await hook.probeNow();
    }
    expect(numbersIn(await hook.receiver.waitFor(50 + probes)).indexOf(-1)).toBe(49 + probes);
  });

  test.each([
    ["a 4xx", "partner", 422],
    ["the callback profile", "callback", 503],
  ])("stays closed for %s", async (_name, profile, status) => {
    const hook = await watchedWebhook({ profile, ...HOURLY }, status);
    await hook.api.post("/events/batch", numbered(70));
    await hook.failedAttempts(70);
    expect((await hook.health()).nextProbeAt).toBeNull();
  });
});

test("Retry-After holds the whole webhook off, for 5 minutes at most, and one probes before the rest go", async () => {
  const askFor = (seconds) => (_, response) => response.writeHead(429, { "retry-after": seconds }).end();
  const hook = await watchedWebhook({ profile: "partner", ...HOURLY }, askFor("120"));
  const { events } = await hook.api.post("/events/batch", numbered(100));
  await hook.failedAttempts(1);
  await hook.deliveryWhen(events[99].deliveries[0].id, { attempts: 0, waitReason: "hold_off" });
  expect(await hook.probeWait()).toBe(120);

  hook.receiver.answerWith(askFor("3600"));
  await hook.probeNow();
  await hook.failedAttempts(2);
  expect([await hook.probeWait(), hook.receiver.requests.length]).toEqual([300, 2]);

  hook.receiver.answerWith(200);
  await hook.probeNow();
  expect(numbersIn(await hook.receiver.waitFor(100))).toEqual(upTo(100));
  expect(await hook.health()).toMatchObject({ state: "healthy", nextProbeAt: null });
});

test("two failures 20 days apart don't disable a webhook", async () => {
  const hook = await watchedWebhook(HOURLY, 500);
  await hook.publish();
  await hook.failedAttempts(1);
  await app.sql(
    `update hookwright.webhook_lane set (failing_since, last_failure_at) = (now() - $2::interval, now() - $2::interval)
     where webhook_id = $1`,
    hook.webhookId,
    "20 days",
  );
  await hook.publish();
  await hook.failedAttempts(2);
  await app.runTask("watch-failing-webhooks");
  expect(await hook.api.get(hook.path)).toMatchObject({ status: "ENABLED" });
});

test("a 410 from a URL that was changed meanwhile counts for nothing, and the event goes to the new one", async () => {
  const held = [];
  const hook = await watchedWebhook({}, (_, response) => held.push(response));
  const id = await hook.publish();
  await hook.receiver.waitFor(1);
  await hook.api.patch(hook.path, { url: (await newReceiver()).url });
  held[0].writeHead(410).end();

  await hook.deliveryWhen(id, { status: "SUCCESS", executions: [{ statusCode: 410 }, { statusCode: 200 }] });
  expect(await hook.api.get(hook.path)).toMatchObject({ status: "ENABLED", health: { lastError: null } });
});

test.each([
  [
    "signing secret",
    "signing_secret set sealed_value = sealed_value",
    (hook) => hook.api.post(`${hook.path}/rotate-secret`),
  ],
  [
    "URL",
    "stored_url set sealed_url = sealed_url",
    (hook) => hook.api.patch(hook.path, { url: `${hook.receiver.url}/new` }),
  ],
  [
    "header",
    "tenant_webhook set sealed_headers = sealed_headers",
    (hook) => hook.api.patch(hook.path, { headers: { "X-Key": "b" } }),
  ],
  [
    "auth config",
    "tenant_auth_config set sealed_value = sealed_value",
    (hook, id) => hook.api.patch(`/auth-configs/${id}`, { value: "new-token" }),
  ],
])(
  "its %s, when it can't be decrypted, is told of, stops its own webhook alone, and can be replaced",
  async (name, damage, mend) => {
    const hook = await watchedWebhook({ code: "crm", headers: { "X-Key": "a" }, ...HOURLY });
    const { id: authConfigId } = await hook.api.post("/auth-configs", {
      name: "Token",
      type: "API_KEY",
      value: "old-token",
      location: { in: "HEADER", name: "X-Token" },
    });
    await hook.api.patch(hook.path, { authConfigIds: [authConfigId], status: "PAUSED" });
    await app.sql(`update hookwright.${damage} || '\\x00' where tenant_id = $1`, hook.tenantId);
    const sound = await hook.addWebhook();
    await hook.api.post("/events/batch", numbered(5));
    await hook.api.patch(hook.path, { status: "ENABLED" });

    await sound.receiver.waitFor(5);
    await expect
      .poll(hook.health, POLLING)
      .toMatchObject({ state: "failing", lastError: "secret_unreadable", waiting: 5 });
    expect((await (await hook.signIn("ADMIN")).get("/notifications")).data).toMatchObject([
      { title: "crm has been unable to send", message: expect.stringContaining("can't be decrypted") },
    ]);
    const [failed] = (await hook.api.get("/deliveries?error=secret_unreadable")).data;
    await hook.deliveryWhen(failed.id, {
      executions: [{ errorDetail: expect.stringContaining(name) }],
    });
    expect(hook.receiver.requests).toEqual([]);

    await mend(hook, authConfigId);
    await hook.api.post(`${hook.path}/recover`, {});
    expect(await hook.receiver.waitFor(5)).toHaveLength(5);
  },
);

test("Hookwright's own events go to webhooks that name them, and their failure raises no more", async () => {
  const tenant = await newTenant(app);
  const NO_RETRY = { retryPolicy: "CUSTOM", retryDelays: [] };
  const gone = await tenant.addWebhook({ code: "gone" }, 410);
  const star = await tenant.addWebhook();
  const watcher = await tenant.addWebhook(
    { events: ["hookwright.delivery.failed", "hookwright.webhook.disabled"], ...NO_RETRY },
    500,
  );
  const event = await tenant.api.post("/events", { type: "order.created", data: 1 });
  await expect.poll(() => tenant.api.get("/stats"), POLLING).toMatchObject({ deadLetters: 3, waiting: 0 });

  const answered = Object.fromEntries(
    watcher.receiver.requests.map(({ body }) => JSON.parse(body)).map(({ type, data }) => [type, data]),
  );
  expect(answered).toMatchObject({
    "hookwright.delivery.failed": { webhookId: gone.webhook.id, eventId: event.id, attempts: 1, lastError: "http_410" },
    "hookwright.webhook.disabled": { webhookId: gone.webhook.id, code: "gone" },
  });
  expect([(await tenant.api.get("/events")).data.length, star.receiver.requests.length]).toEqual([3, 1]);
});
