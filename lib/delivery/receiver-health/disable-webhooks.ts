import { inTransaction, statement, type Sql } from "@/lib/foundation/db/statement";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";
import { raiseOperationalEvents } from "@/lib/publishing/events/operational-events";
import type { Services } from "@/lib/runtime/services";
import { noticeHealthChanges } from "./notice-health-changes";

const DAYS_UNTIL_DISABLED = 5;

/** Disables the webhook $1 for the reason $2, with the notice $3. No row if it was disabled already. */
const markDisabled = statement<
  [webhookId: string, reason: string, noticeId: string],
  { tenantId: string; code: string }
>(
  "mark-disabled",
  `with disabled as (
     update hookwright.tenant_webhook set status = 'DISABLED', disabled_reason = $2, updated_at = now()
     where id = $1 and status <> 'DISABLED'
     returning id, tenant_id, code
   ),
   noticed as (
     insert into hookwright.notification (id, tenant_id, kind, webhook_id, detail)
     select $3, tenant_id, 'webhook_disabled', id, $2 from disabled
   )
   select tenant_id as "tenantId", code from disabled`,
);

/** Hookwright's own decision, in a transaction. Answers with the lanes to wake after the commit. */
export async function disableWebhook(sql: Sql, webhookId: string, reason: string): Promise<LaneAddress[]> {
  const [disabled] = await markDisabled(sql, webhookId, reason, newId());
  if (!disabled) return [];
  const { tenantId, code } = disabled;
  const data = { webhookId: publicId("webhook", webhookId), code, reason };
  await raiseOperationalEvents(sql, "hookwright.webhook.disabled", [{ tenantId, data }]);
  return [{ tenantId, webhookId }];
}

// Measured to the latest failure: one failure and five quiet days say nothing about the receiver.
const selectFailedForDays = statement<[], { id: string; lastError: string }>(
  "select-webhooks-failed-for-days",
  `select w.id, l.last_error as "lastError"
   from hookwright.webhook_lane l
   join hookwright.tenant_webhook w on w.id = l.webhook_id and w.status = 'ENABLED'
   where l.last_failure_at >= l.failing_since + interval '${DAYS_UNTIL_DISABLED} days'`,
);

/** Across tenants: tells of webhooks that are failing or have recovered, and disables those that have failed for days. */
export async function watchFailingWebhooks({ pool, wakeLanes }: Services): Promise<void> {
  await noticeHealthChanges(pool, newId());
  for (const { id, lastError } of await selectFailedForDays(pool)) {
    const reason = `Every attempt failed for ${DAYS_UNTIL_DISABLED} days, the last with ${lastError}.`;
    await wakeLanes(await inTransaction(pool, (client) => disableWebhook(client, id, reason)));
  }
}
