import type { TenantContext } from "@/lib/accounts/access/context";
import { statement } from "@/lib/foundation/db/statement";
import { STATS_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { STATUS } from "@/lib/wire/delivery-status";
import { bucketsOf } from "./buckets";
import type { Outcomes, Stats, StatsQuery } from "./stats-schemas";

/**
 * Tenant $1's deliveries that wait or are dead, counted up to $2 for each status. The range and its order keep the planner
 * to the tenant's index, which answers this alone.
 */
const countByStatus = statement<[tenantId: string, cap: number], { status: number; count: number }>(
  "count-by-status",
  `select s.status, (
     select count(*)::int from (
       select from hookwright.webhook_delivery d
       where d.tenant_id = $1 and d.status between s.status and s.status order by d.status limit $2
     ) as rows
   ) as count
   from unnest(array[${STATUS.PENDING}, ${STATUS.RETRY_FAILED}, ${STATUS.RETRYING}, ${STATUS.FAILED}]::smallint[]) as s(status)`,
);

/** At most one of the three groups is set. The row with none is the total. */
interface RollupSum extends Outcomes {
  startsAt: Date | null;
  error: string | null;
  eventType: string | null;
}

/** Tenant $1, in buckets that start at the rising times $2. Busiest first. */
const sumRollups = statement<[tenantId: string, bucketStarts: Date[]], RollupSum>(
  "sum-rollups",
  `select bucket as "startsAt", error, event_type as "eventType",
     coalesce(sum(attempts) filter (where error = ''), 0)::float8 as delivered,
     coalesce(sum(attempts) filter (where error <> ''), 0)::float8 as "failedAttempts",
     coalesce(sum(greatest(attempts - dead_letters, 0)) filter (where error <> ''), 0)::float8 as retried,
     coalesce(sum(dead_letters), 0)::float8 as "deadLettered",
     (sum(total_duration_ms) / nullif(sum(attempts), 0))::int as "averageDurationMs",
     max(max_duration_ms) filter (where attempts > 0) as "maxDurationMs"
   from hookwright.attempt_rollup, lateral (select ($2::timestamptz[])[width_bucket(hour, $2)] as bucket) as start
   where tenant_id = $1 and hour >= $2[1]
   group by grouping sets ((), bucket, error, event_type)
   order by sum(attempts) desc`,
);

const TOP = 10;
const PERIODS = {
  "24h": { count: 24, hours: 1 },
  "7d": { count: 28, hours: 6 },
  "30d": { count: 30, hours: 24 },
};
const NOTHING: Outcomes = {
  delivered: 0,
  failedAttempts: 0,
  retried: 0,
  deadLettered: 0,
  averageDurationMs: null,
  maxDurationMs: null,
};

type Past = Pick<Stats, "totals" | "successRate" | "bucketSeconds" | "series" | "byError" | "byEventType">;

async function viewPast({ pool, tenant }: TenantContext, { period, timeZone }: StatsQuery): Promise<Past> {
  const { count, hours } = PERIODS[period];
  const buckets = bucketsOf(count, hours, timeZone, new Date());
  const sums = await sumRollups(
    pool,
    tenant.id,
    buckets.map(({ startsAt }) => startsAt),
  );

  const totals = sums.find((sum) => (sum.startsAt ?? sum.error ?? sum.eventType) === null) ?? NOTHING;
  const attempts = totals.delivered + totals.failedAttempts;
  const byStart = new Map(sums.map((sum) => [sum.startsAt?.getTime(), sum]));
  return {
    totals,
    successRate: attempts > 0 ? totals.delivered / attempts : null,
    bucketSeconds: hours * 3600,
    series: buckets.map((bucket) => ({ ...(byStart.get(bucket.startsAt.getTime()) ?? NOTHING), ...bucket })),
    byError: sums
      .flatMap(({ error, failedAttempts: attempts }) => (error && attempts ? [{ error, attempts }] : []))
      .slice(0, TOP),
    byEventType: sums.flatMap(({ eventType, ...sum }) => (eventType ? [{ ...sum, eventType }] : [])).slice(0, TOP),
  };
}

async function viewPresent({ db, pool, tenant }: TenantContext): Promise<Omit<Stats, keyof Past>> {
  const inTenant = { tenantId: tenant.id, deletedAt: null };
  const [counts, webhooks, failing] = await Promise.all([
    countByStatus(pool, tenant.id, STATS_COUNT_CAP),
    db.webhook.count({ where: inTenant }),
    db.lane.findMany({
      where: { webhook: inTenant, failingSince: { not: null } },
      include: { webhook: { select: { id: true, code: true } } },
      orderBy: { failingSince: "desc" },
      take: TOP,
    }),
  ]);
  const deadLetters = counts.find(({ status }) => status === STATUS.FAILED)?.count ?? 0;
  return {
    waiting: Math.min(STATS_COUNT_CAP, counts.reduce((sum, { count }) => sum + count, 0) - deadLetters),
    deadLetters,
    webhooks,
    failingWebhooks: failing.map(({ webhook, failingSince, lastError }) => ({
      ...webhook,
      failingSince: failingSince as Date,
      lastError,
    })),
  };
}

export async function viewStats(ctx: TenantContext, query: StatsQuery): Promise<Stats> {
  const [past, present] = await Promise.all([viewPast(ctx, query), viewPresent(ctx)]);
  return { ...past, ...present };
}
