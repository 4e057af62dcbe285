import { statement } from "@/lib/foundation/db/statement";
import { JOBS_SCHEMA, LANE_QUEUE, type LaneAddress } from "@/lib/foundation/jobs/queues";
import type { Services } from "@/lib/runtime/services";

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
  await services.wakeLanes(lanes);
}
