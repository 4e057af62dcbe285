import { inOrder } from "@/lib/delivery/history/matching-deliveries";
import { statement } from "@/lib/foundation/db/statement";
import { publicId } from "@/lib/foundation/ids/public-id";
import { firstIdAt } from "@/lib/foundation/ids/ulid";

/** A backfill's range, and its webhook's settings as they were counted with. It is stored as JSON. */
export type BackfillFilter = {
  webhookId: string;
  code: string;
  events: string[];
  apiKeyId: string | null;
  since: string;
  until: string;
};

export type MissedValues = [
  tenantId: string,
  webhookId: string,
  fromId: string,
  beforeId: string,
  code: string,
  events: string[],
  apiKeyId: string | null,
  publicWebhookId: string,
];

/** Events past the retention are left out: their successful deliveries may have been purged ahead of them. */
export function missedValues(tenantId: string, retentionDays: number, filter: BackfillFilter): MissedValues {
  const { webhookId, code, events, apiKeyId, since, until } = filter;
  const from = new Date(Math.max(Date.parse(since), Date.now() - retentionDays * 86_400_000));
  const range = [firstIdAt(from), firstIdAt(new Date(until))] as const;
  return [tenantId, webhookId, ...range, code, events, apiKeyId, publicId("webhook", webhookId)];
}

/** Publishing's rules, for the event `e` and a webhook with these settings. `explain-skipped.ts` names them. */
export function isRoutedTo(code: string, patterns: string, apiKeyId: string): string {
  return `(e.webhook_code is null or lower(e.webhook_code collate "C") = lower(${code} collate "C"))
    and (${apiKeyId} is null or ${apiKeyId} = e.api_key_id)
    and ${patterns} && hookwright.patterns_of(e.type)`;
}

/** Whether the event `e` is one of the tenant's in the range, over `MissedValues`. */
export const IS_IN_RANGE = `e.tenant_id = $1
  and (${inOrder("e.id")}) >= (${inOrder("$3")}) and (${inOrder("e.id")}) < (${inOrder("$4")})`;

/** Whether the webhook should get the event `e` and has no delivery of it. It gets none that came from it or is about it. */
export const IS_MISSED = `e.erased_at is null
  and ${isRoutedTo("$5::text", "hookwright.lower_each($6::text[])", "$7::uuid")}
  and case when e.type like 'hookwright.%' then position(convert_to($8, 'UTF8') in e.data) = 0 else true end
  and not exists (select from hookwright.plugin_event where event_id = e.id and webhook_id = $2 offset 0)
  and not exists (select from hookwright.deliveries_of(e.id) where webhook_id = $2 offset 0)`;

export const countMissed = statement<MissedValues, { count: number; oldestCreatedAt: Date | null }>(
  "count-missed-events",
  `select count(*)::int as count, min(e.created_at) as "oldestCreatedAt"
   from hookwright.webhook_event e
   where ${IS_IN_RANGE} and ${IS_MISSED}`,
);
