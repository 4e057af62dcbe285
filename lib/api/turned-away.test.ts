import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { registerBacklogMetrics } from "@/lib/reporting/monitoring/backlog-metrics";
import { metricsRegistry } from "@/lib/runtime/metrics";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });

const metrics = () => metricsRegistry(app.services).metrics();
const turnedAway = async () => Number(/^hookwright_requests_turned_away_total (\d+)/m.exec(await metrics())[1]);

/** Whatever touches the table hangs, as on a database that is frozen, until the function returned is called. */
async function lock(table) {
  const client = new pg.Client(app.settings.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`begin; lock hookwright.${table}`);
  return () => client.query("rollback");
}

test.each(["webhook_event", "api_key"])(
  "while %s hangs, publishes behind the first get 503, store nothing and are counted",
  async (table) => {
    const { api } = await newTenant(app);
    const publish = (type) => api.request("POST", "/events", { type, data: 1 });
    const before = await turnedAway();
    const unlock = await lock(table);
    const first = publish("first");
    const blocked = "select from pg_locks where relation = $1::regclass and not granted";
    await expect.poll(() => app.sql(blocked, `hookwright.${table}`), POLLING).not.toHaveLength(0);

    for (const { status, headers } of [await publish("queued"), await publish("late")])
      expect([status, headers.get("retry-after")]).toEqual([503, "2"]);
    expect(await turnedAway()).toBe(before + 2);

    await unlock();
    expect([(await first).status, (await publish("next")).status]).toEqual([202, 202]);
    expect((await api.get("/events")).data.map(({ type }) => type)).toEqual(["next", "first"]);
  },
);

test("the health check and the metrics answer while the database doesn't", async () => {
  const readBacklog = registerBacklogMetrics(app.services);
  const unlock = await lock("installation");
  const [health] = await Promise.all([app.anonymous.request("GET", "/health/delivery"), readBacklog()]);
  expect([health.status, health.body.error.code]).toEqual([503, "unavailable"]);
  expect(await metrics()).toContain("\nhookwright_database_up 0\n");

  await unlock();
  await readBacklog();
  expect(await metrics()).toContain("\nhookwright_database_up 1\n");
});
