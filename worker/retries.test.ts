import { describe, expect, test } from "vitest";
import { queryOnce } from "@/testing/database";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING } from "@/testing/tenant";

// Every time below is also a check that the database's own zone and date style change nothing.
const app = useInstallation({
  prepare: (url) =>
    queryOnce(
      url,
      `alter database ${new URL(url).pathname.slice(1)} set timezone = 'Asia/Ho_Chi_Minh';
       alter database ${new URL(url).pathname.slice(1)} set datestyle = 'German'`,
    ),
});

const [MINUTE, HOUR] = [60, 3600];
// Between the start of an attempt and the statement that records it.
const SLACK_SECONDS = 3;

function waitOf({ nextAttemptAt, lastAttemptAt }) {
  return (Date.parse(nextAttemptAt) - Date.parse(lastAttemptAt)) / 1000;
}

describe("schedules", () => {
  test.each([
    [{ profile: "standard" }, [5, 300, 1800, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR], [1, 1.1]],
    [{ profile: "plugin" }, [15, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 8 * HOUR, 24 * HOUR], [1, 1]],
    [{ profile: "automation" }, [30, 2 * MINUTE, 8 * MINUTE, 32 * MINUTE, 128 * MINUTE], [0.8, 1.2]],
    [{ profile: "callback" }, [30, 90, 210, 450, 930], [1, 1]],
    [{ profile: "partner" }, [60, 120, 1620], [1, 1]],
    [{ retryPolicy: "IMMEDIATE", maxRetries: 2 }, [10, 10], [1, 1]],
    [{ retryPolicy: "CUSTOM", retryDelays: [20, 604_800] }, [20, 604_800], [1, 1]],
    [{ retryPolicy: "CUSTOM", retryDelays: [] }, [], [1, 1]],
  ])("%j waits %j and then gives up", async (fields, waits, [least, most]) => {
    const tenant = await newTenant(app);
    const { receiver } = await tenant.addWebhook(fields, 503);
    const id = await tenant.publish();

    for (const [index, wait] of waits.entries()) {
      const delivery = await tenant.deliveryWhen(id, { status: "RETRY_FAILED", attempts: index + 1 });
      expect(waitOf(delivery)).toBeGreaterThanOrEqual(wait * least - 0.002);
      expect(waitOf(delivery)).toBeLessThan(wait * most + SLACK_SECONDS);
      await tenant.skipWait(id);
    }
    const dead = await tenant.deliveryWhen(id, { status: "FAILED" });
    expect(dead).toMatchObject({ attempts: waits.length + 1, nextAttemptAt: null, lastError: "http_503" });
    expect(receiver.requests).toHaveLength(waits.length + 1);
  });

  test.each([
    ["standard", 90],
    ["callback", 30],
  ])("Retry-After: 90 makes %s wait %i s", async (profile, seconds) => {
    const tenant = await newTenant(app);
    await tenant.addWebhook({ profile }, (_, response) => response.writeHead(429, { "retry-after": "90" }).end());
    const wait = waitOf(await tenant.deliveryWhen(await tenant.publish(), { status: "RETRY_FAILED" }));
    expect(wait).toBeGreaterThanOrEqual(seconds - 0.002);
    expect(wait).toBeLessThan(seconds + SLACK_SECONDS);
  });
});

test.each([
  ["standard", [410], [400, 404, 302]],
  ["plugin", [400, 401, 403, 404, 410], [409, 422, 302]],
  ["automation", [301, 400, 422], [408, 425, 429, 500]],
  ["callback", [], [400, 410]],
  ["partner", [], [400, 410]],
])("%s gives up at once on %j, and retries %j", async (profile, dead, retried) => {
  const tenant = await newTenant(app);
  const answerAsAsked = ({ body }, response) =>
    response.writeHead(Number(/"answer":(\d+)/.exec(body.toString())[1])).end();
  await tenant.addWebhook({ profile }, answerAsAsked);
  for (const answer of [...retried, ...dead]) {
    const delivery = await tenant.deliveryWhen(await tenant.publish({ data: { answer } }), { attempts: 1 });
    expect([answer, delivery.status]).toEqual([answer, dead.includes(answer) ? "FAILED" : "RETRY_FAILED"]);
  }
});

test("a 410 also disables a standard webhook, and says why", async () => {
  const tenant = await newTenant(app);
  const { webhook } = await tenant.addWebhook({}, 410);
  await tenant.deliveryWhen(await tenant.publish(), { status: "FAILED", lastError: "http_410" });
  expect(await tenant.api.get(`/webhooks/${webhook.id}`)).toMatchObject({
    status: "DISABLED",
    disabledReason: expect.stringContaining("410"),
  });
});

test("a delivery passes through all five statuses", async () => {
  const tenant = await newTenant(app);
  const held = [];
  const { receiver } = await tenant.addWebhook({ retryPolicy: "CUSTOM", retryDelays: [HOUR] }, (_, response) =>
    held.push(response),
  );
  const id = await tenant.publish();
  const statusNow = async () => (await tenant.api.get(`/deliveries/${id}`)).status;

  await receiver.waitFor(1);
  expect(await statusNow()).toBe("PENDING");
  held[0].writeHead(500).end();
  await expect.poll(statusNow, POLLING).toBe("RETRY_FAILED");
  await tenant.api.post(`/deliveries/${id}/replay`);
  await receiver.waitFor(2);
  expect(await statusNow()).toBe("RETRYING");
  held[1].writeHead(500).end();
  await expect.poll(statusNow, POLLING).toBe("FAILED");
  receiver.answerWith(204);
  await tenant.api.post(`/deliveries/${id}/replay`);

  const delivered = await tenant.deliveryWhen(id, { status: "SUCCESS" });
  expect(delivered).toMatchObject({ attempts: 3, lastError: null, lastStatusCode: 204, nextAttemptAt: null });
  for (const time of [delivered.createdAt, delivered.deliveredAt, delivered.executions[0].startedAt]) {
    expect(Math.abs(Date.now() - Date.parse(time))).toBeLessThan(5 * MINUTE * 1000);
  }
});
