import { statement } from "@/lib/foundation/db/statement";

export const insertPluginEvents = statement<[eventIds: string[], webhookId: string]>(
  "insert-plugin-events",
  "insert into hookwright.plugin_event (event_id, webhook_id) select unnest($1::uuid[]), $2::uuid",
);
