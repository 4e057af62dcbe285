import { inBatches } from "@/lib/foundation/concurrency/in-batches";
import { firstIdAt } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { purgeDeadLetters, purgeDelivered } from "./sql/purge-deliveries";
import { purgeEvents } from "./sql/purge-events";
import { purgeRollups } from "./sql/purge-rollups";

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
