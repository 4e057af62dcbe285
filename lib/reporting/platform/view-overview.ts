import { statement } from "@/lib/foundation/db/statement";
import type { Services } from "@/lib/runtime/services";
import { BUCKET, OUTCOME_SUMS, type RollupSum, viewActivity } from "../stats/activity";
import type { StatsQuery } from "../stats/stats-schemas";
import type { Overview } from "./platform-schemas";

const sumRollups = statement<[bucketStarts: Date[]], RollupSum>(
  "sum-installation-rollups",
  `select bucket as "startsAt", error, null as "eventType", ${OUTCOME_SUMS}
   from hookwright.installation_rollup, ${BUCKET}
   where hour >= $1[1]
   group by grouping sets ((), bucket, error)
   order by sum(attempts) desc`,
);

export async function viewOverview({ db, pool }: Services, query: StatsQuery): Promise<Overview> {
  const [activity, summary] = await Promise.all([
    viewActivity(query, (bucketStarts) => sumRollups(pool, bucketStarts)),
    db.installationSummary.findFirstOrThrow(),
  ]);
  return { ...activity, ...summary, waiting: Number(summary.waiting), deadLetters: Number(summary.deadLetters) };
}
