import { z } from "zod";
import type { TenantContext } from "@/lib/accounts/access/context";
import { statement } from "@/lib/foundation/db/statement";
import { notFound } from "@/lib/foundation/errors";
import { LAST_ID } from "@/lib/foundation/ids/ulid";
import { idOf } from "@/lib/foundation/schemas/fields";
import { toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";

const REASONS = {
  made_later: "The webhook was made after this event.",
  sent_by_its_plugin: "The event came from this webhook's own plugin, so it isn't sent back there.",
  addressed_to_another: "The event was addressed to another webhook by its code.",
  not_subscribed: "The webhook isn't subscribed to this event's type.",
  other_api_key: "The webhook takes only the events of one API key, and this event doesn't carry it.",
  changed_since:
    "The webhook would get this event now. Its settings were different then, or its delivery has been purged.",
};
type Reason = keyof typeof REASONS;

export const skippedWebhookSchema = z
  .object({
    id: idOf("webhook"),
    code: z.string(),
    events: z.array(z.string()),
    reason: z.enum(Object.keys(REASONS) as Reason[]),
    explanation: z.string(),
  })
  .meta({ id: "SkippedWebhook" });

type SkippedWebhook = z.output<typeof skippedWebhookSchema>;

const selectSkipped = statement<
  [eventId: string, beforeId: string, limit: number],
  Omit<SkippedWebhook, "explanation">
>(
  "select-skipped-webhooks",
  `select w.id, w.code, w.events,
     case
       when w.created_at > e.created_at then 'made_later'
       when w.id = (select webhook_id from hookwright.plugin_event where event_id = $1) then 'sent_by_its_plugin'
       when lower(e.webhook_code) <> lower(w.code) then 'addressed_to_another'
       when not w.event_patterns && hookwright.patterns_of(e.type) then 'not_subscribed'
       when w.api_key_id is not null and w.api_key_id is distinct from e.api_key_id then 'other_api_key'
       else 'changed_since'
     end as reason
   from hookwright.webhook_event e
   join hookwright.tenant_webhook w on w.tenant_id = e.tenant_id and w.deleted_at is null and w.id < $2
   where e.id = $1 and w.id not in (select webhook_id from hookwright.deliveries_of($1))
   order by w.id desc
   limit $3`,
);

/** The webhooks that got no delivery of this event, each with the reason as their settings stand now. */
export async function explainSkipped(
  { db, pool, tenant }: TenantContext,
  id: string,
  query: PageQuery,
): Promise<Page<SkippedWebhook>> {
  if ((await db.event.count({ where: { id, tenantId: tenant.id } })) === 0) throw notFound("event");
  const rows = await selectSkipped(pool, id, query.cursor ?? LAST_ID, query.limit + 1);
  return toPage(
    rows.map((row) => ({ ...row, explanation: REASONS[row.reason] })),
    query,
  );
}
