import type { TenantContext } from "@/lib/accounts/access/context";
import { filterValues } from "@/lib/delivery/history/sql/matching-deliveries";
import { STATS_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { STATUS } from "@/lib/wire/delivery-status";
import { bucketsOf } from "./buckets";
import { countByStatus } from "./sql/count-by-status";
import { sumRollups } from "./sql/sum-rollups";
import type { Outcomes, Stats, StatsQuery } from "./stats-schemas";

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
  const open = filterValues(tenant.id, { status: ["PENDING", "RETRY_FAILED", "RETRYING", "FAILED"] });
  const inTenant = { tenantId: tenant.id, deletedAt: null };
  const [counts, webhooks, failing] = await Promise.all([
    countByStatus(pool, ...open, STATS_COUNT_CAP),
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
