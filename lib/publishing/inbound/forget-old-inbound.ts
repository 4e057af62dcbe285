import { inBatches } from "@/lib/foundation/concurrency/in-batches";
import { statement } from "@/lib/foundation/db/statement";
import type { Services } from "@/lib/runtime/services";

const BATCH_SIZE = 2000;

// A row that a request is claiming again is skipped, not waited for.
const DELETE_EXPIRED = ["source_nonce", "source_duplicate_key"].map((table) =>
  statement<[], { count: number }>(
    `forget-${table}`,
    `with gone as (
       delete from hookwright.${table} where ctid = any(array(
         select ctid from hookwright.${table} where expires_at <= now()
         order by expires_at limit ${BATCH_SIZE} for update skip locked))
       returning 1
     )
     select count(*)::int as count from gone`,
  ),
);

/** Removes the nonces and duplicate keys that have expired. */
export async function forgetOldInbound({ pool }: Services, signal: AbortSignal): Promise<void> {
  for (const deleteExpired of DELETE_EXPIRED) {
    await inBatches(signal, async () => (await deleteExpired(pool))[0]?.count === BATCH_SIZE);
  }
}
