import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, storedId } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });

async function health() {
  const response = await fetch(`${app.url}/health/delivery`);
  return [response.status, (await response.json()).error?.code];
}

test("it fails when no worker was seen for a minute", async () => {
  await app.sql("update hookwright.installation set worker_seen_at = now() - interval '62 seconds'");
  expect(await health()).toEqual([503, "no_worker"]);
  await app.runTask("sweep-lanes");
  expect(await health()).toEqual([200, undefined]);
});

test.each([
  ["a pause", "update hookwright.tenant_webhook set status = 'PAUSED' where id = $1"],
  [
    "the breaker",
    "update hookwright.webhook_lane set next_probe_at = now() + interval '1 minute' where webhook_id = $1",
  ],
  ["its own receiver's pace", "update hookwright.webhook_lane set last_success_at = now() where webhook_id = $1"],
])("it fails for a delivery that is 5 minutes overdue, unless %s holds it back", async (_reason, holdBack) => {
  const tenant = await newTenant(app);
  const id = storedId("webhook", (await tenant.api.post("/webhooks", { inbox: true })).id);
  await tenant.publish();
  await app.sql(
    `with edited as (update hookwright.tenant_webhook set updated_at = now() - interval '1 hour' where id = $1)
     update hookwright.webhook_delivery set next_attempt_at = now() - interval '6 minutes' where webhook_id = $1`,
    id,
  );
  await app.runTask("sweep-lanes");
  expect(await health()).toEqual([503, "deliveries_overdue"]);

  await app.sql(holdBack, id);
  await app.runTask("sweep-lanes");
  expect(await health()).toEqual([200, undefined]);
});
