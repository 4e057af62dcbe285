import { statement } from "@/lib/foundation/db/statement";

/** Those of the tenants $1 that have a webhook for the event type $2. */
export const selectListeningTenants = statement<
  [tenantIds: string[], type: string],
  { id: string; apiVersion: string }
>(
  "select-listening-tenants",
  `select t.id, t.api_version as "apiVersion"
   from hookwright.tenant t
   where t.id = any($1::uuid[]) and exists (select from hookwright.subscribers(t.id, hookwright.patterns_of($2), null))`,
);
