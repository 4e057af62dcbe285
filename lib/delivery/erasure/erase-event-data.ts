import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { outliveOldConfigs } from "@/lib/configuration/config-life";
import { eraseRequestsOfEvent } from "@/lib/configuration/inbox/erase-inbox-requests";
import { changedDelivery, reinsertDeliveries } from "@/lib/delivery/history/move-deliveries";
import { inBatches } from "@/lib/foundation/concurrency/in-batches";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { notFound } from "@/lib/foundation/errors";
import { STATUS } from "@/lib/wire/delivery-status";

const ENDED = changedDelivery({
  status: STATUS.FAILED,
  next_attempt_at: "null::timestamptz",
  finished_at: "now()",
  last_error: "'data_erased'",
});

/** Answers with every delivery of the event $1 that it found waiting. It skips a locked one, so it can't deadlock. */
const endWaiting = statement<[eventId: string], { webhookId: string }>(
  "end-erased-deliveries",
  `with waiting as materialized (select id, webhook_id from hookwright.deliveries_of($1) where finished_at is null),
   ended as (
     delete from hookwright.webhook_delivery_open d
     where id = any(array(
       select id from hookwright.webhook_delivery_open where id = any(array(select id from waiting)) for update skip locked
     ))
     returning ${ENDED}
   ),
   moved as (${reinsertDeliveries("ended")})
   select webhook_id as "webhookId" from waiting`,
);

/** All that a receiver, a refresh URL, a transformation or the schema check made of the event $1, since any of it may quote the data. */
const ERASE_ANSWERS = `
  update hookwright.webhook_execution
  set response_headers = null, response_body = null, sealed_response = null, error_detail = null,
    refreshed_members = null, request_body = null
  where delivery_id = any(array(select id from hookwright.deliveries_of($1::uuid)))
    and num_nonnulls(response_headers, response_body, sealed_response, error_detail, refreshed_members, request_body) > 0`;

/**
 * Ends an erased event's waiting deliveries, and answers with their webhooks. No receiver has failed, so nothing is
 * counted or announced. An attempt in flight then finds no delivery to be recorded on.
 */
export async function endErasedDeliveries(sql: Sql, eventId: string): Promise<string[]> {
  const webhookIds = new Set<string>();
  await inBatches(new AbortController().signal, async () => {
    const waiting = await endWaiting(sql, eventId);
    for (const { webhookId } of waiting) webhookIds.add(webhookId);
    return waiting.length > 0;
  });
  return [...webhookIds];
}

/** Once it has answered, no request with the data starts. A repeat finishes what an interrupted call has left. */
export async function eraseEventData(ctx: TenantContext, id: string): Promise<void> {
  const tenantId = ctx.tenant.id;
  // Raising the version is what makes lanes look again at the deliveries that they have read.
  await changeConfiguration(ctx, async (tx) => {
    const event = await tx.event.findFirst({ where: { id, tenantId }, select: { type: true, erasedAt: true } });
    if (!event) throw notFound("event");
    if (event.erasedAt) return;
    await tx.event.updateMany({ where: { id }, data: { data: Buffer.from("null"), erasedAt: new Date() } });
    await tx.$executeRawUnsafe(ERASE_ANSWERS, id);
    await audit(tx, ctx, "event.data_erased", { kind: "event", id, name: event.type });
  });

  const webhookIds = await endErasedDeliveries(ctx.pool, id);
  // Again, for the attempts that were recorded meanwhile. None can follow them.
  await ctx.db.$executeRawUnsafe(ERASE_ANSWERS, id);
  await eraseRequestsOfEvent(ctx, tenantId, id);
  if (webhookIds.length === 0) return;
  // On an ordered webhook, the next in line may go now.
  await ctx.wakeLanes(webhookIds);
  await outliveOldConfigs(ctx);
}
