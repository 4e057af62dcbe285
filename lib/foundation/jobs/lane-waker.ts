import type { Pool } from "pg";
import type { Logger } from "pino";
import { createBatcher } from "../concurrency/batcher";
import { statement } from "../db/statement";

/** Its payload is the ids of webhooks that have new work, comma-separated. Workers see to their lanes. */
export const WAKE_CHANNEL = "hookwright_wake";

/** A query that names the webhooks of `rows`, which has a column `webhook_id`, to the workers as its transaction commits. */
export function notifyWorkers(rows: string): string {
  // A notification holds less than 8,000 bytes.
  return `select pg_notify('${WAKE_CHANNEL}', string_agg(webhook_id::text, ','))
    from (select webhook_id, row_number() over () / 200 as part from ${rows} group by webhook_id) as woken
    group by part`;
}

const notify = statement<[webhookIds: string[]]>(
  "notify-workers",
  notifyWorkers("unnest($1::uuid[]) as given(webhook_id)"),
);

export type WakeLanes = (webhookIds: string[]) => Promise<void>;

/**
 * Call it after the commit that made work due. It never rejects: the work is safely stored, and the sweep finds what
 * a lost wake-up leaves behind.
 */
export function createLaneWaker(pool: Pool, log: Logger): WakeLanes {
  const enqueue = createBatcher<string[], void>(async (calls) => void (await notify(pool, calls.flat())), {
    capacity: 2000,
    weigh: (webhookIds) => webhookIds.length,
  });
  return async (webhookIds) => {
    if (webhookIds.length === 0) return;
    await enqueue(webhookIds).catch((err: unknown) => log.warn({ err }, "Couldn't wake the lanes"));
  };
}
