import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { statement } from "@/lib/foundation/db/statement";
import { JOBS_SCHEMA, LANE_QUEUE, type LaneAddress } from "@/lib/foundation/jobs/queues";
import type { Services } from "@/lib/runtime/services";
import { endHandedOver, noteHandedOver, renewHandedOver } from "../sql/handed-over-requests";
import { parkLanes } from "../sql/park-lanes";
import type { LaneJob, Lease } from "./lease";

/** Those of the lanes $1 that nobody holds. This look is far cheaper than an insert that falls away as a duplicate. */
const selectUnheld = statement<[webhookIds: string[]], LaneAddress & { hasJob: boolean }>(
  "select-unheld-lanes",
  `select w.id as "webhookId", w.tenant_id as "tenantId", job.state is not null as "hasJob"
   from unnest($1::uuid[]) as given(id)
   left join lateral (
     select state from ${JOBS_SCHEMA}.job
     where name = '${LANE_QUEUE}' and coalesce(singleton_key, '') = given.id::text and state <= 'active' and policy = 'exclusive'
     offset 0
   ) as job on true
   cross join lateral (
     select id, tenant_id from hookwright.tenant_webhook where id = given.id and job.state is distinct from 'active' offset 0
   ) as w`,
);

/** Makes sure that each of these webhooks has a job. Answers with the lanes that are free to take. */
export async function queueLanes({ hotPool, boss }: Services, webhookIds: string[]): Promise<LaneAddress[]> {
  const unheld = webhookIds.length > 0 ? await selectUnheld(hotPool, webhookIds) : [];
  const jobs = unheld
    .filter(({ hasJob }) => !hasJob)
    .map(({ tenantId, webhookId }) => ({
      singletonKey: webhookId,
      group: { id: tenantId },
      data: { tenantId, webhookId },
    }))
    // Several workers may insert the same jobs at once.
    .sort((a, b) => (a.singletonKey < b.singletonKey ? -1 : 1));
  if (jobs.length > 0) await boss.insert(LANE_QUEUE, jobs);
  return unheld;
}

/** For a worker's own findings, which must not depend on a notification. That only makes them prompt. */
export async function queueAndWake(services: Services, lanes: LaneAddress[]): Promise<void> {
  await queueLanes(
    services,
    lanes.map(({ webhookId }) => webhookId),
  );
  await services.wakeLanes(lanes.map(({ webhookId }) => webhookId));
}

/** A lane's life in pg-boss, as its holder sees it. */
export interface LaneJobs {
  /** Takes free lanes, the longest waiting first, but none of these tenants'. */
  fetch(batchSize: number, ignoreGroups: string[]): Promise<LaneJob[]>;
  renew(leases: Lease[]): Promise<void>;
  /**
   * Frees the lane at once, and resolves when the deliveries in flight have ended too. Until then the next holder knows
   * of them. Without `lookAgain`, the lane's work is left for the sweep.
   */
  handOver(lease: Lease, inFlight: Map<string, Promise<void>>, lookAgain: boolean): Promise<void>;
}

interface Request {
  job: LaneJob;
  deliveryId: string;
}

export function createLaneJobs(services: Services): LaneJobs {
  const { pool, boss, wakeLanes } = services;
  const keysOf = (requests: Request[]): [string[], string[]] => [
    requests.map(({ job }) => job.id),
    requests.map(({ deliveryId }) => deliveryId),
  ];

  const release = createBatcher(
    async (lanes: { job: LaneJob; requests: Request[]; lookAgain: boolean }[]) => {
      const requests = lanes.flatMap((lane) => lane.requests);
      const ofWebhooks = requests.map(({ job }) => job.data.webhookId);
      if (requests.length > 0) await noteHandedOver(pool, ...keysOf(requests), ofWebhooks);
      const jobs = lanes.map(({ job }) => job);
      await boss.deleteJob(LANE_QUEUE, jobs);
      const webhookIds = lanes.filter(({ lookAgain }) => lookAgain).map(({ job }) => job.data.webhookId);
      await queueAndWake(services, await parkLanes(pool, webhookIds));
    },
    { capacity: 500 },
  );

  const end = createBatcher(
    async (requests: Request[]) => {
      await endHandedOver(pool, ...keysOf(requests));
      await wakeLanes(requests.map(({ job }) => job.data.webhookId));
    },
    { capacity: 2000 },
  );

  // Our own connections rule out the bitmap scan with which, after a burst, each fetch sorts all the waiting lanes.
  const db = { executeSql: (text: string, values?: unknown[]) => pool.query(text, values) };

  return {
    fetch: (batchSize, ignoreGroups) => boss.fetch<LaneAddress>(LANE_QUEUE, { batchSize, ignoreGroups, db }),

    async renew(leases) {
      if (leases.length === 0) return;
      const askedAt = performance.now();
      const jobs = leases.map(({ job }) => job);
      // A job that is gone doesn't throw: it is just missing from what was settled.
      const renewed = new Set((await boss.touch(LANE_QUEUE, jobs)).settled);
      const gone = jobs.map(({ id }) => id).filter((id) => !renewed.has(id));
      if (gone.length > 0) for (const { jobId } of await renewHandedOver(pool, gone)) renewed.add(jobId);
      for (const lease of leases) {
        if (renewed.has(lease.job.id)) lease.renew(askedAt);
        else lease.lose();
      }
    },

    async handOver(lease, inFlight, lookAgain) {
      const { job } = lease;
      // Under a lease that is lost, nothing will be recorded.
      const requests = lease.isHeld() ? Array.from(inFlight.keys(), (deliveryId) => ({ job, deliveryId })) : [];
      await release({ job, requests, lookAgain });
      await Promise.all(
        requests.map(async (request) => {
          await inFlight.get(request.deliveryId);
          await end(request);
        }),
      );
    },
  };
}
