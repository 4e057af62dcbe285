import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING, storedId } from "@/testing/tenant";

const app = useInstallation();
const idle = useInstallation({ workers: 0 });
const HOURLY = { retryPolicy: "CUSTOM", retryDelays: [3600] };
const never = () => {};

async function withDeliveries(installation, count, fields, answer) {
  const tenant = await newTenant(installation);
  const hook = await tenant.addWebhook(fields, answer);
  await tenant.api.post("/events/batch", { events: Array.from({ length: count }, (_, data) => ({ type: "a", data })) });
  const list = async () => (await tenant.api.get("/deliveries")).data.toReversed();
  const reasons = () => expect.poll(async () => (await list()).map(({ waitReason }) => waitReason), POLLING);
  return { ...tenant, ...hook, list, reasons };
}

test.for([
  ["a pause", { status: "PAUSED" }, 200, ["paused", "paused", "paused"]],
  ["their own retry", HOURLY, 500, ["retry_time", "retry_time", "retry_time"]],
  ["a free slot", { maxConcurrency: 2 }, never, ["sending", "sending", "concurrency"]],
  [
    "answers, not the rate",
    { maxConcurrency: 1, rateLimitPerSecond: 9 },
    never,
    ["sending", "concurrency", "concurrency"],
  ],
  ["nothing", {}, 200, [null, null, null]],
])("deliveries say that they wait for %s", async ([, fields, answer, expected]) => {
  await (await withDeliveries(app, 3, fields, answer)).reasons().toEqual(expected);
});

test("a backlog behind a rate limit says so", async () => {
  const { reasons } = await withDeliveries(app, 30, { rateLimitPerSecond: 1 }, 200);
  await reasons().toSatisfy((all) => all[0] === null && all.at(-1) === "rate_limit");
});

test("in an ordered webhook they name the delivery that holds up the line", async () => {
  const { api, list, reasons } = await withDeliveries(app, 3, { ordered: true, ...HOURLY }, 500);
  await reasons().toEqual(["retry_time", "order", "order"]);
  const [first, , last] = await list();
  expect(await api.get(`/deliveries/${last.id}`)).toMatchObject({ waitReason: "order", waitsBehind: first.id });
});

test("an open breaker is the reason, unless a retry's own time comes after the next probe", async () => {
  const { webhook, list, reasons, skipWait } = await withDeliveries(app, 2, HOURLY, 500);
  await reasons().toEqual(["retry_time", "retry_time"]);
  await app.sql(
    `with edited as (update hookwright.tenant set configuration_version = configuration_version + 1)
     update hookwright.webhook_lane set next_probe_at = now() + interval '5 minutes', failure_streak = 50 where webhook_id = $1`,
    storedId("webhook", webhook.id),
  );
  await skipWait((await list())[0].id);
  await reasons().toEqual(["breaker", "retry_time"]);
});

test("with no worker they say that", async () => {
  const { reasons } = await withDeliveries(idle, 1, {}, 200);
  await idle.sql("update hookwright.installation set worker_seen_at = now() - interval '61 seconds'");
  await reasons().toEqual(["no_worker"]);
});
