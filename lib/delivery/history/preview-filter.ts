import { setImmediate as nextTurn } from "node:timers/promises";
import type { TenantContext } from "@/lib/accounts/access/context";
import type { FilterPreview, FilterPreviewInput } from "@/lib/configuration/filters/filter-schemas";
import { failedCondition } from "@/lib/delivery/filters/failed-condition";
import { statement } from "@/lib/foundation/db/statement";
import { publicId } from "@/lib/foundation/ids/public-id";
import { compileFilter } from "@/lib/wire/filter";
import { inOrder } from "./matching-deliveries";

/** How many of the tenant's newest events are looked through for those of the right types. */
const MAX_LOOKED_AT = 5000;
const MAX_EVENTS = 100;
const MAX_BYTES = 8 * 1024 * 1024;
const MAX_MS = 1000;

/** The tenant's newest events that the patterns $2 subscribe to. A payload's length is known without reading it. */
const selectRecent = statement<
  [tenantId: string, patterns: string[]],
  { id: string; type: string; occurredAt: Date; data: Buffer }
>(
  "select-recent-events",
  `select id, type, occurred_at as "occurredAt", data
   from (
     select *, sum(length(data)) over (order by id desc) as bytes
     from (
       select id, type, occurred_at, data, erased_at from hookwright.webhook_event
       where tenant_id = $1 order by ${inOrder("id", "desc")} limit ${MAX_LOOKED_AT}
     ) as newest
     where erased_at is null and hookwright.lower_each($2::text[]) && hookwright.patterns_of(type)
     order by id desc limit ${MAX_EVENTS}
   ) as subscribed
   where bytes <= ${MAX_BYTES}
   order by id desc`,
);

export async function previewFilter(ctx: TenantContext, input: FilterPreviewInput): Promise<FilterPreview> {
  const filter = compileFilter(input.filter ?? "{}");
  const events = await selectRecent(ctx.pool, ctx.tenant.id, input.events);
  const deadline = performance.now() + MAX_MS;
  const counts = { checked: 0, passed: 0 };
  for (const event of events) {
    const failed = await failedCondition(ctx.tenant.id, filter, { ...event, id: publicId("event", event.id) });
    counts.checked += 1;
    counts.passed += Number(failed === null);
    if (performance.now() > deadline) break;
    // So that other requests are served meanwhile.
    await nextTurn();
  }
  return counts;
}
