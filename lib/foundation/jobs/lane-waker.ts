import type { Pool } from "pg";
import type { PgBoss } from "pg-boss";
import type { Logger } from "pino";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { statement } from "@/lib/foundation/db/statement";
import { JOBS_SCHEMA, LANE_QUEUE, type LaneAddress } from "./queues";

/** Its payload is a word, or the ids of webhooks that have new work, comma-separated. */
export const WAKE_CHANNEL = "hookwright_wake";

/** Every worker hears this word when a lane is free to take. */
export const LANES_WAITING = "waiting";

// A notification holds less than 8,000 bytes.
const IDS_PER_NOTIFICATION = 200;

// Under steady traffic nearly every lane has a job already, and this look is far cheaper than an insert that falls away.
const notifyAndFindJobless = statement<[payloads: string[], webhookIds: string[]], { webhookId: string }>(
  "notify-and-find-jobless",
  `select id as "webhookId"
   from (select count(pg_notify('${WAKE_CHANNEL}', payload)) from unnest($1::text[]) as payload) as notified,
     unnest($2::text[]) as wanted(id)
   where notified.count > 0 and not exists (
     select from ${JOBS_SCHEMA}.job
     where name = '${LANE_QUEUE}' and coalesce(singleton_key, '') = wanted.id and state <= 'active' and policy = 'exclusive'
     offset 0
   )`,
);
const notifyWaiting = statement<[]>("notify-waiting", `select pg_notify('${WAKE_CHANNEL}', '${LANES_WAITING}')`);

export type WakeLanes = (lanes: LaneAddress[]) => Promise<void>;

/**
 * Call it after the commit that made work due. It never rejects: the work is safely stored, and the sweep finds what
 * a lost wake-up leaves behind.
 */
export function createLaneWaker(pool: Pool, boss: PgBoss, log: Logger): WakeLanes {
  async function wake(calls: LaneAddress[][]): Promise<void> {
    const tenantOf = new Map(calls.flat().map((lane) => [lane.webhookId, lane.tenantId]));
    const webhookIds = [...tenantOf.keys()];
    const payloads = [];
    for (let from = 0; from < webhookIds.length; from += IDS_PER_NOTIFICATION) {
      payloads.push(webhookIds.slice(from, from + IDS_PER_NOTIFICATION).join(","));
    }
    const jobs = (await notifyAndFindJobless(pool, payloads, webhookIds)).map(({ webhookId }) => {
      const tenantId = tenantOf.get(webhookId) ?? "";
      return { singletonKey: webhookId, group: { id: tenantId }, data: { tenantId, webhookId } };
    });
    if (jobs.length === 0) return;
    await boss.insert(LANE_QUEUE, jobs);
    await notifyWaiting(pool);
  }

  const enqueue = createBatcher<LaneAddress[], void>(wake, { capacity: 2000, weigh: (lanes) => lanes.length });
  return async (lanes) => {
    if (lanes.length > 0) await enqueue(lanes).catch((err: unknown) => log.warn({ err }, "Couldn't wake the lanes"));
  };
}
