import { setTimeout as sleep } from "node:timers/promises";
import { inBatches } from "@/lib/foundation/concurrency/in-batches";
import type { RowName } from "./cipher";
import { findPlaces, reseal, scan, type Place, type Scanned } from "./sealed-places";
import { requireNewestKey, retireEarlierKeys, startUsingNewestKey, type Rekeying } from "./switch-key";

const BATCH_ROWS = 1000;
const BATCH_BYTES = 4_000_000;
const LOCKED_PAUSE_MS = 500;

export interface Progress {
  place: string;
  /** From 1. A place is done after a pass that finds nothing under an earlier key. */
  pass: number;
  /** This pass's counts. */
  scanned: number;
  resealed: number;
  isPassOver: boolean;
}

export interface RekeyResult {
  resealed: number;
  /** The rows with a value that no key opens. While there are any, the earlier keys are retired only `despiteDamage`. */
  unreadable: RowName[];
}

/** The ids of the stale rows, in groups that are small enough to hold in memory. */
function groupsOf(rows: Scanned[]): string[][] {
  const groups: string[][] = [];
  let bytes = Infinity;
  for (const { id, staleBytes } of rows) {
    if (staleBytes === null) continue;
    if (bytes + staleBytes > BATCH_BYTES) [bytes, groups[groups.length]] = [0, []];
    groups.at(-1)?.push(id);
    bytes += staleBytes;
  }
  return groups;
}

async function passOver(
  { pool, keyring, signal }: Rekeying,
  place: Place,
  onBatch: (scanned: number, resealed: number, isPassOver: boolean) => void,
): Promise<RekeyResult & { found: number }> {
  const result = { found: 0, resealed: 0, unreadable: [] as RowName[] };
  let [scanned, lastId] = [0, null as string | null];
  await inBatches(signal, async () => {
    requireNewestKey(keyring);
    const rows = await scan(pool, place, keyring.keyId, lastId, BATCH_ROWS);
    for (const ids of groupsOf(rows)) {
      const { done, unreadable } = await reseal(pool, keyring, place, ids);
      result.found += ids.length;
      result.resealed += done;
      result.unreadable.push(...unreadable);
    }
    lastId = rows.at(-1)?.id ?? null;
    onBatch((scanned += rows.length), result.resealed, rows.length < BATCH_ROWS);
    return rows.length === BATCH_ROWS;
  });
  signal.throwIfAborted();
  return result;
}

/** Puts everything that is encrypted under the newest key. Each batch commits, so another run goes on from an interrupted one. */
export async function rekey(
  rekeying: Rekeying,
  onProgress: (progress: Progress) => void,
  despiteDamage = false,
): Promise<RekeyResult> {
  await startUsingNewestKey(rekeying);
  let resealed = 0;
  const unreadable: RowName[][] = [];
  for (const place of await findPlaces(rekeying.pool)) {
    for (let pass = 1; ; pass++) {
      const result = await passOver(rekeying, place, (scanned, resealed, isPassOver) =>
        onProgress({ place: place.name, pass, scanned, resealed, isPassOver }),
      );
      resealed += result.resealed;
      if (result.found === result.unreadable.length) {
        unreadable.push(result.unreadable);
        break;
      }
      if (result.resealed === 0) await sleep(LOCKED_PAUSE_MS, null, { signal: rekeying.signal });
    }
  }
  const result = { resealed, unreadable: [...new Set(unreadable.flat())] };
  if (result.unreadable.length === 0 || despiteDamage) await retireEarlierKeys(rekeying);
  return result;
}
