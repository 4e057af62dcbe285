import { statement } from "@/lib/db/statement";
import { FILTERED_STATUSES, MATCHING_DELIVERIES } from "./matching-deliveries";

/** The newest $10 matches before the id $9. */
export const selectDeliveryPage = statement<{ id: string }>(
  "select-delivery-page",
  `select page.id
   from ${FILTERED_STATUSES}
   cross join lateral (select d.id from ${MATCHING_DELIVERIES} and d.id < $9 order by d.id desc limit $10) as page
   order by page.id desc
   limit $10`,
);
