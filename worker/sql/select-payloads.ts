import { statement } from "@/lib/foundation/db/statement";

export const selectPayloads = statement<[eventIds: string[]], { id: string; data: Buffer }>(
  "select-payloads",
  "select id, data from hookwright.webhook_event where id = any($1::uuid[])",
);
