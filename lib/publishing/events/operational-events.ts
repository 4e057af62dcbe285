import { statement, type Sql } from "@/lib/foundation/db/statement";
import { storeEvents } from "./store-events";

/** Those of the tenants $1 that have a webhook for the event type $2. */
const selectListeningTenants = statement<[tenantIds: string[], type: string], { id: string }>(
  "select-listening-tenants",
  `select t.id
   from hookwright.tenant t
   where t.id = any($1::uuid[]) and exists (select from hookwright.subscribers(t.id, hookwright.patterns_of($2), null))`,
);

export type OperationalType = "hookwright.delivery.failed" | "hookwright.webhook.disabled";

export function isOwnEventType(type: string): boolean {
  return type.startsWith("hookwright.");
}

/** Stores Hookwright's own events, in the tenants that listen for them. */
export async function raiseOperationalEvents(
  sql: Sql,
  type: OperationalType,
  happenings: { tenantId: string; data: object }[],
): Promise<void> {
  if (happenings.length === 0) return;
  const byTenant = Map.groupBy(happenings, ({ tenantId }) => tenantId);
  for (const { id: tenantId } of await selectListeningTenants(sql, [...byTenant.keys()], type)) {
    const events = (byTenant.get(tenantId) ?? []).map(({ data }) => ({
      tenantId,
      type,
      data: Buffer.from(JSON.stringify(data)),
    }));
    await storeEvents(sql, events);
  }
}
