import type { Pool } from "pg";
import { inOrder } from "@/lib/delivery/history/matching-deliveries";
import { inBatches } from "@/lib/foundation/concurrency/in-batches";
import { inTransaction, statement, type Statement } from "@/lib/foundation/db/statement";
import { firstIdAt } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { DEAD_LETTER_DAYS, STATUS } from "@/lib/wire/delivery-status";

const BATCH = 1000;
const FIRST_ID = firstIdAt(new Date(0));

/** Removes deliveries with their executions. One that is being replayed just now is locked, and so left alone. */
function purge<Values extends unknown[]>(name: string, which: string): Statement<Values, { id: string }> {
  return statement(
    name,
    `with gone as (
       delete from hookwright.webhook_delivery_finished
       where id = any(array(select id from hookwright.webhook_delivery_finished where ${which} for update skip locked))
       returning id
     ),
     executions as (delete from hookwright.webhook_execution where delivery_id = any(array(select id from gone)))
     select id from gone`,
  );
}

/** Up to $1 expired dead letters. */
const purgeDeadLetters = purge<[limit: number]>(
  "purge-dead-letters",
  `status = ${STATUS.FAILED} and finished_at < now() - interval '${DEAD_LETTER_DAYS} days' order by finished_at limit $1`,
);

interface OldEvent {
  tenantId: string;
  id: string;
  /** Where its tenant's retention starts. */
  keptFrom: Date;
}

/**
 * Up to $4 events that are older than their tenant's retention, or else $3 days, from after the event $2 of the tenant $1.
 * It costs one probe for each tenant, and reads nothing that a longer retention keeps.
 */
const selectOldEvents = statement<[tenantId: string, afterId: string, defaultDays: number, limit: number], OldEvent>(
  "select-old-events",
  `select t.id as "tenantId", e.id, t.kept_from as "keptFrom"
   from (
     select id, now() - make_interval(days => coalesce(retention_days, $3)) as kept_from,
       case when id = $1 then $2::uuid else '${FIRST_ID}' end as after_id
     from hookwright.tenant where id >= $1 order by id
   ) as t
   cross join lateral (
     select rpad(lpad(to_hex(greatest(0, extract(epoch from kept_from) * 1000)::bigint), 12, '0'), 32, '0')::uuid as id
   ) as first_kept
   cross join lateral (
     select id from hookwright.webhook_event
     where tenant_id = t.id and (${inOrder("id")}) > (${inOrder("t.after_id")}) and (${inOrder("id")}) < (${inOrder("first_kept.id")})
     order by ${inOrder("id")}
     limit $4
   ) as e
   order by t.id, e.id
   limit $4`,
);

/** Up to $3 deliveries of the events $1 that were delivered or skipped before their time in $2. */
const purgeDelivered = purge<[eventIds: string[], before: Date[], limit: number]>(
  "purge-delivered",
  `id = any(array(
     select d.id from unnest($1::uuid[], $2::timestamptz[]) as e(id, before), hookwright.deliveries_of(e.id) d
     where d.status in (${STATUS.SUCCESS}, ${STATUS.SKIPPED}) and d.finished_at < e.before
     limit $3
   ))`,
);

const UNNEEDED = "id = any($1::uuid[]) and not exists (select from hookwright.deliveries_of(e.id) offset 0)";

const lockUnneeded = statement<[eventIds: string[]], { id: string }>(
  "lock-unneeded-events",
  `select id from hookwright.webhook_event e where ${UNNEEDED} for update skip locked`,
);

const deleteUnneeded = statement<[eventIds: string[]]>(
  "delete-unneeded-events",
  `delete from hookwright.webhook_event e where ${UNNEEDED}`,
);

/** Those that no delivery needs. A backfill locks an event to add one, so this looks again once it has the lock. */
function purgeEvents(pool: Pool, eventIds: string[]): Promise<unknown> {
  return inTransaction(pool, async (client) =>
    deleteUnneeded(
      client,
      (await lockUnneeded(client, eventIds)).map(({ id }) => id),
    ),
  );
}

/** Up to $1 rollups from before the longest period that the overview shows. */
const purgeRollups = statement<[limit: number], { hour: Date }>(
  "purge-rollups",
  `delete from hookwright.attempt_rollup
   where ctid = any(array(
     select old.ctid
     from hookwright.tenant t
     cross join lateral (
       select ctid from hookwright.attempt_rollup where tenant_id = t.id and hour < now() - interval '31 days' limit $1
     ) as old
     limit $1
   ))
   returning hour`,
);

/**
 * Across tenants: removes expired dead letters, then successful history past its tenant's retention, then the events
 * that nothing needs any more. Unfinished deliveries, and their events, stay whatever their age.
 */
export async function purgeHistory({ pool, settings }: Services, signal: AbortSignal): Promise<void> {
  await inBatches(signal, async () => (await purgeDeadLetters(pool, BATCH)).length === BATCH);

  let after = { tenantId: FIRST_ID, id: FIRST_ID };
  await inBatches(signal, async () => {
    const events = await selectOldEvents(pool, after.tenantId, after.id, settings.retentionDays, BATCH / 2);
    const [ids, times] = [events.map(({ id }) => id), events.map(({ keptFrom }) => keptFrom)];
    // Events with a wide fan-out take several turns.
    if ((await purgeDelivered(pool, ids, times, BATCH)).length === BATCH) return true;
    await purgeEvents(pool, ids);
    after = events.at(-1) ?? after;
    return events.length === BATCH / 2;
  });

  await inBatches(signal, async () => (await purgeRollups(pool, BATCH)).length === BATCH);
}
