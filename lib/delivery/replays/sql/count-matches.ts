import { FILTERED_STATUSES } from "@/lib/delivery/history/sql/matching-deliveries";
import { statement } from "@/lib/foundation/db/statement";
import { REPLAY_MATCHES, type ReplayValues } from "./replay-matches";

export interface Match {
  webhookId: string;
  count: number;
  oldestCreatedAt: Date;
  isDisabled: boolean;
}

/** A replay's matches, by webhook. */
export const countMatches = statement<ReplayValues, Match>(
  "count-replay-matches",
  `select d.webhook_id as "webhookId", count(*)::int as count, min(d.created_at) as "oldestCreatedAt",
     (select status = 'DISABLED' from hookwright.tenant_webhook where id = d.webhook_id) as "isDisabled"
   from ${FILTERED_STATUSES}, ${REPLAY_MATCHES}
   group by d.webhook_id`,
);
