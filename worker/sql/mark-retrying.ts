import { statement } from "@/lib/foundation/db/statement";

/** For the deliveries $1, if their attempts still number $2. */
export const markRetrying = statement(
  "mark-retrying",
  `update hookwright.webhook_delivery d set status = 4
   from unnest($1::uuid[], $2::int[]) as given(id, attempts)
   where d.id = given.id and d.attempts = given.attempts and d.status = 1`,
);
