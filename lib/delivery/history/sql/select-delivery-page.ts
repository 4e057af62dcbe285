import { statement } from "@/lib/foundation/db/statement";
import { FILTERED_STATUSES, MATCHING_DELIVERIES, type FilterValues } from "./matching-deliveries";

/**
 * The newest $10 matches before the id $9. With $11, those that failed with that error, in the end or in any attempt:
 * a delivery that its webhook's disabling ended has no execution for that.
 */
export const selectDeliveryPage = statement<
  [...FilterValues, beforeId: string, limit: number, failedWith: string | undefined],
  { id: string }
>(
  "select-delivery-page",
  `select page.id
   from ${FILTERED_STATUSES}
   cross join lateral (
     select d.id from ${MATCHING_DELIVERIES} and ($11::text is null or d.last_error = $11) and d.id < $9
     order by d.id desc limit $10
   ) as page
   union
   (select distinct x.delivery_id
    from hookwright.webhook_execution x
    where x.tenant_id = $1 and x.error = $11 and x.delivery_id >= $3 and x.delivery_id < least($4, $9)
      and exists (select from ${FILTERED_STATUSES}, ${MATCHING_DELIVERIES} and d.id = x.delivery_id offset 0)
    order by x.delivery_id desc limit $10)
   order by id desc
   limit $10`,
);
