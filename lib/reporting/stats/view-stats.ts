import type { TenantContext } from "@/lib/accounts/access/context";
import { statement } from "@/lib/foundation/db/statement";
import { STATS_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { STATUS } from "@/lib/wire/delivery-status";
import { type Activity, BUCKET, OUTCOME_SUMS, type RollupSum, TOP, viewActivity } from "./activity";
import type { Stats, StatsQuery } from "./stats-schemas";

/** SQL that counts a tenant's deliveries of one status, up to a cap. The range and its order keep it to the tenant's index. */
function countOfStatus(tenantId: string, status: number): string {
  return `(select count(*)::int from (
    select from hookwright.webhook_delivery d
    where d.tenant_id = ${tenantId} and d.status between ${status} and ${status} order by d.status limit ${STATS_COUNT_CAP}
  ) as rows)`;
}

/** A query for one row: how many of a tenant's deliveries are `waiting`, and how many are `deadLetters`. */
export function undeliveredOf(tenantId: string): string {
  const open = [STATUS.PENDING, STATUS.RETRY_FAILED, STATUS.RETRYING].map((status) => countOfStatus(tenantId, status));
  return `select least(${open.join(" + ")}, ${STATS_COUNT_CAP}) as waiting,
    ${countOfStatus(tenantId, STATUS.FAILED)} as "deadLetters"`;
}

type Undelivered = Pick<Stats, "waiting" | "deadLetters">;

const countUndelivered = statement<[tenantId: string], Undelivered>("count-undelivered", undeliveredOf("$1"));

/** Of tenant $2. */
const sumRollups = statement<[bucketStarts: Date[], tenantId: string], RollupSum>(
  "sum-rollups",
  `select bucket as "startsAt", error, event_type as "eventType", ${OUTCOME_SUMS}
   from hookwright.attempt_rollup, ${BUCKET}
   where tenant_id = $2 and hour >= $1[1]
   group by grouping sets ((), bucket, error, event_type)
   order by sum(attempts) desc`,
);

async function viewPresent({ db, pool, tenant }: TenantContext): Promise<Omit<Stats, keyof Activity>> {
  const inTenant = { tenantId: tenant.id, deletedAt: null };
  const [[undelivered], webhooks, failing] = await Promise.all([
    countUndelivered(pool, tenant.id),
    db.webhook.count({ where: inTenant }),
    db.lane.findMany({
      where: { webhook: inTenant, failingSince: { not: null } },
      include: { webhook: { select: { id: true, code: true } } },
      orderBy: { failingSince: "desc" },
      take: TOP,
    }),
  ]);
  return {
    ...(undelivered as Undelivered),
    webhooks,
    failingWebhooks: failing.map(({ webhook, failingSince, lastError }) => ({
      ...webhook,
      failingSince: failingSince as Date,
      lastError,
    })),
  };
}

export async function viewStats(ctx: TenantContext, query: StatsQuery): Promise<Stats> {
  const [past, present] = await Promise.all([
    viewActivity(query, (bucketStarts) => sumRollups(ctx.pool, bucketStarts, ctx.tenant.id)),
    viewPresent(ctx),
  ]);
  return { ...past, ...present };
}
