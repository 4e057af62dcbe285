import type { TenantContext } from "@/lib/access/context";
import { STATS_COUNT_CAP } from "@/lib/deliveries/count-caps";
import { STORED_STATUS } from "@/lib/deliveries/delivery-status";
import { filterValues } from "@/lib/deliveries/sql/matching-deliveries";
import { countByStatus } from "./sql/count-by-status";
import { sumRollups } from "./sql/sum-rollups";
import { type Outcomes, type Stats, type StatsQuery } from "./stats-schemas";

const HOUR = 3600;
const TOP = 10;
const PERIODS = {
  "24h": { buckets: 24, bucketSeconds: HOUR },
  "7d": { buckets: 28, bucketSeconds: 6 * HOUR },
  "30d": { buckets: 30, bucketSeconds: 24 * HOUR },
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

async function viewPast({ pool, tenant }: TenantContext, { period }: StatsQuery): Promise<Past> {
  const { buckets, bucketSeconds } = PERIODS[period];
  const first = Math.floor(Date.now() / 1000 / bucketSeconds) - buckets + 1;
  const starts = Array.from({ length: buckets }, (_, index) => new Date((first + index) * bucketSeconds * 1000));
  const sums = await sumRollups(pool, tenant.id, starts[0], bucketSeconds);

  const totals = sums.find((sum) => (sum.startsAt ?? sum.error ?? sum.eventType) === null) ?? NOTHING;
  const attempts = totals.delivered + totals.failedAttempts;
  const byStart = new Map(sums.map((sum) => [sum.startsAt?.getTime(), sum]));
  return {
    totals,
    successRate: attempts > 0 ? totals.delivered / attempts : null,
    bucketSeconds,
    series: starts.map((startsAt) => ({ ...(byStart.get(startsAt.getTime()) ?? NOTHING), startsAt })),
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
  const deadLetters = counts.find(({ status }) => status === STORED_STATUS.FAILED)?.count ?? 0;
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
