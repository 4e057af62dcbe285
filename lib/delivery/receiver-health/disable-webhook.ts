import type { Sql } from "@/lib/foundation/db/statement";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";
import { raiseOperationalEvents } from "@/lib/publishing/events/operational-events";
import { markDisabled } from "./mark-disabled";

/** Hookwright's own decision, in a transaction. Answers with the lanes to wake after the commit. */
export async function disableWebhook(sql: Sql, webhookId: string, reason: string): Promise<LaneAddress[]> {
  const [disabled] = await markDisabled(sql, webhookId, reason, newId());
  if (!disabled) return [];
  const { tenantId, code } = disabled;
  const data = { webhookId: publicId("webhook", webhookId), code, reason };
  return [
    { tenantId, webhookId },
    ...(await raiseOperationalEvents(sql, "hookwright.webhook.disabled", [{ tenantId, data }])),
  ];
}
