import { statement } from "@/lib/foundation/db/statement";
import { LANE_LEASE_SECONDS } from "@/lib/foundation/jobs/queues";

const HELD_UNTIL = `now() + interval '${LANE_LEASE_SECONDS} seconds'`;

/** Also clears away what a holder that died has left. */
export const noteHandedOver = statement<[jobIds: string[], deliveryIds: string[], webhookIds: string[]]>(
  "note-handed-over",
  `with cleared as (delete from hookwright.handed_over_request where held_until < now())
   insert into hookwright.handed_over_request (job_id, delivery_id, webhook_id, held_until)
   select *, ${HELD_UNTIL} from unnest($1::uuid[], $2::uuid[], $3::uuid[])
   on conflict do nothing`,
);

export const renewHandedOver = statement<[jobIds: string[]], { jobId: string }>(
  "renew-handed-over",
  `update hookwright.handed_over_request set held_until = ${HELD_UNTIL}
   where job_id = any($1::uuid[]) and held_until > now()
   returning job_id as "jobId"`,
);

export const endHandedOver = statement<[jobIds: string[], deliveryIds: string[]]>(
  "end-handed-over",
  `delete from hookwright.handed_over_request
   where (job_id, delivery_id) in (select * from unnest($1::uuid[], $2::uuid[]))`,
);
