import { raiseVersion } from "@/lib/configuration/change-configuration";
import { inTransaction, statement } from "@/lib/foundation/db/statement";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";
import type { Services } from "@/lib/runtime/services";
import { DISABLE_AFTER_DAYS, NOTICE_AFTER_MINUTES } from "@/lib/wire/receiver-health";
import { lockWebhooks, updateHealth } from "./update-health";

/** Those for which the passing of time may have changed something. A suspension counts as a pause. */
const selectLongFailing = statement<[], LaneAddress>(
  "select-long-failing-webhooks",
  `select w.id as "webhookId", w.tenant_id as "tenantId"
   from hookwright.webhook_lane l
   join hookwright.tenant_webhook w on w.id = l.webhook_id and w.status = 'ENABLED'
   join hookwright.tenant t on t.id = w.tenant_id and t.status = 'ACTIVE'
   where l.failing_since <= now() - interval '${NOTICE_AFTER_MINUTES} minutes' and (l.failing_notice_at is null
     or l.last_failure_at - l.failing_since - make_interval(secs => l.quiet_seconds) >= interval '${DISABLE_AFTER_DAYS} days')`,
);

const raiseTenantsVersion = statement<[tenantId: string]>("raise-configuration-version", raiseVersion("id = $1"));

/** Across tenants: what a receiver's health comes to between attempts. */
export async function watchFailingWebhooks({ pool, wakeLanes }: Services): Promise<void> {
  for (const [tenantId, lanes] of Map.groupBy(await selectLongFailing(pool), (lane) => lane.tenantId)) {
    const webhookIds = lanes.map(({ webhookId }) => webhookId);
    await inTransaction(pool, async (client) => {
      await raiseTenantsVersion(client, tenantId);
      const webhooks = new Map((await lockWebhooks(client, webhookIds)).map((webhook) => [webhook.id, webhook]));
      await updateHealth(client, webhooks, new Map(webhookIds.map((id) => [id, [{ kind: "time passed" }]])));
    });
    await wakeLanes(webhookIds);
  }
}
