import {
  FILTERED_STATUSES,
  MATCHING_DELIVERIES,
  type FilterValues,
} from "@/lib/delivery/history/sql/matching-deliveries";
import { statement } from "@/lib/foundation/db/statement";

/** The matches of the history's filter, counted up to $9 for each status. */
export const countByStatus = statement<[...FilterValues, cap: number], { status: number; count: number }>(
  "count-by-status",
  `select s.status, (select count(*)::int from (select from ${MATCHING_DELIVERIES} order by d.id limit $9) as rows) as count
   from ${FILTERED_STATUSES}`,
);
