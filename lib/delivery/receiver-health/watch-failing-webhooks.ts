import { inTransaction, statement } from "@/lib/foundation/db/statement";
import { newId } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { disableWebhook } from "./disable-webhook";
import { noticeHealthChanges } from "./notice-health-changes";

const DAYS_UNTIL_DISABLED = 5;

// Measured to the latest failure: one failure and five quiet days say nothing about the receiver.
const selectHopeless = statement<[], { id: string; lastError: string }>(
  "select-hopeless-webhooks",
  `select w.id, l.last_error as "lastError"
   from hookwright.webhook_lane l
   join hookwright.tenant_webhook w on w.id = l.webhook_id and w.status = 'ENABLED'
   where l.last_failure_at >= l.failing_since + interval '${DAYS_UNTIL_DISABLED} days'`,
);

/** Across tenants: tells of webhooks that are failing or have recovered, and disables those that have failed for days. */
export async function watchFailingWebhooks({ pool, wakeLanes }: Services): Promise<void> {
  await noticeHealthChanges(pool, newId());
  for (const { id, lastError } of await selectHopeless(pool)) {
    const reason = `Every attempt failed for ${DAYS_UNTIL_DISABLED} days, the last with ${lastError}.`;
    await wakeLanes(await inTransaction(pool, (client) => disableWebhook(client, id, reason)));
  }
}
