import { statement } from "@/lib/foundation/db/statement";
import type { Outcomes } from "../stats-schemas";

/** At most one of the three groups is set. The row with none is the total. */
export interface RollupSum extends Outcomes {
  startsAt: Date | null;
  error: string | null;
  eventType: string | null;
}

/** Tenant $1, in buckets that start at the rising times $2. Busiest first. */
export const sumRollups = statement<[tenantId: string, bucketStarts: Date[]], RollupSum>(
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
