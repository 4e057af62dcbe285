import { statement } from "@/lib/foundation/db/statement";

/** Up to $1 rollups from before the longest period that the overview shows. */
export const purgeRollups = statement<[limit: number], { hour: Date }>(
  "purge-rollups",
  `delete from hookwright.attempt_rollup
   where ctid = any(array(
     select old.ctid
     from hookwright.tenant t
     cross join lateral (
       select ctid from hookwright.attempt_rollup where tenant_id = t.id and hour < now() - interval '31 days' limit $1
     ) as old
     limit $1
   ))
   returning hour`,
);
