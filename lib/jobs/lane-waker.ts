import type { Pool } from "pg";
import type { PgBoss } from "pg-boss";
import type { Logger } from "pino";
import { createBatcher } from "@/lib/batching/batcher";
import { statement } from "@/lib/db/statement";
import { LANE_QUEUE, type LaneAddress } from "./queues";

export const WAKE_CHANNEL = "hookwright_wake";

/** Every worker hears this word when a lane is free to take. Any other payload is webhook ids, comma-separated. */
export const LANES_WAITING = "waiting";

// A notification holds less than 8,000 bytes.
const IDS_PER_NOTIFICATION = 200;

const notify = statement(
  "notify-lanes",
  `select pg_notify('${WAKE_CHANNEL}', payload) from unnest($1::text[]) as payload`,
);

export type WakeLanes = (lanes: LaneAddress[]) => Promise<void>;

/**
 * Call it after the commit that made work due. It never rejects: the work is safely stored, and the sweep finds what
 * a lost wake-up leaves behind.
 */
export function createLaneWaker(pool: Pool, boss: PgBoss, log: Logger): WakeLanes {
  async function wake(calls: LaneAddress[][]): Promise<void> {
    const tenantOf = new Map(calls.flat().map((lane) => [lane.webhookId, lane.tenantId]));
    const jobs = Array.from(tenantOf, ([webhookId, tenantId]) => ({
      singletonKey: webhookId,
      group: { id: tenantId },
      data: { tenantId, webhookId },
    }));
    const inserted = (await boss.insert(LANE_QUEUE, jobs, { returnId: true }))?.length ?? 0;

    const payloads = inserted > 0 ? [LANES_WAITING] : [];
    const maybeHeld = inserted < jobs.length ? [...tenantOf.keys()] : [];
    while (maybeHeld.length > 0) payloads.push(maybeHeld.splice(0, IDS_PER_NOTIFICATION).join(","));
    await notify(pool, payloads);
  }

  const enqueue = createBatcher<LaneAddress[], void>(wake, { capacity: 2000, weigh: (lanes) => lanes.length });
  return async (lanes) => {
    if (lanes.length > 0) await enqueue(lanes).catch((err: unknown) => log.warn({ err }, "Couldn't wake the lanes"));
  };
}
