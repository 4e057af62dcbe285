import { inBatches } from "@/lib/foundation/concurrency/in-batches";
import { statement, type Statement } from "@/lib/foundation/db/statement";
import { firstIdAt } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { DEAD_LETTER_DAYS, STATUS } from "@/lib/wire/delivery-status";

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

/** Up to $3 deliveries of the events $1 that were delivered before $2. */
const purgeDelivered = purge<[eventIds: string[], before: Date, limit: number]>(
  "purge-delivered",
  `id = any(array(
     select d.id from unnest($1::uuid[]) as e(id), hookwright.deliveries_of(e.id) d
     where d.status = ${STATUS.SUCCESS} and d.finished_at < $2
     limit $3
   )) and finished_at < $2`,
);

/** Those of the events $1 that no delivery needs. An event gets its deliveries as it is stored, and never a later one. */
const purgeEvents = statement<[eventIds: string[]]>(
  "purge-events",
  `delete from hookwright.webhook_event e
   where id = any($1::uuid[]) and not exists (select from hookwright.deliveries_of(e.id) offset 0)`,
);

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

const BATCH = 1000;

/**
 * Across tenants: removes expired dead letters, then successful history past the retention, then the events that
 * nothing needs any more. Unfinished deliveries, and their events, stay whatever their age.
 */
export async function purgeHistory({ db, pool, settings }: Services, signal: AbortSignal): Promise<void> {
  await inBatches(signal, async () => (await purgeDeadLetters(pool, BATCH)).length === BATCH);

  const before = new Date(Date.now() - settings.retentionDays * 86_400_000);
  let afterId = firstIdAt(new Date(0));
  await inBatches(signal, async () => {
    const events = await db.event.findMany({
      where: { id: { gt: afterId, lt: firstIdAt(before) } },
      select: { id: true },
      orderBy: { id: "asc" },
      take: BATCH / 2,
    });
    const ids = events.map(({ id }) => id);
    // Events with a wide fan-out take several turns.
    if ((await purgeDelivered(pool, ids, before, BATCH)).length === BATCH) return true;
    await purgeEvents(pool, ids);
    afterId = ids.at(-1) ?? afterId;
    return ids.length > 0;
  });

  await inBatches(signal, async () => (await purgeRollups(pool, BATCH)).length === BATCH);
}
