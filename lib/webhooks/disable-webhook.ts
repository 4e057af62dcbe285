import type { Sql } from "@/lib/db/statement";
import { raiseOperationalEvents } from "@/lib/events/operational-events";
import { publicId } from "@/lib/ids/public-id";
import { newId } from "@/lib/ids/ulid";
import type { LaneAddress } from "@/lib/jobs/queues";
import { markDisabled } from "./sql/mark-disabled";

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
