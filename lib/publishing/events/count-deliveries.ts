import { rowParameters } from "@/lib/foundation/db/row-parameters";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import type { NewEvent } from "./store-events";

/** What one transaction may make, unless it stores a single event. It takes a few seconds. */
export const MAX_DELIVERIES_AT_ONCE = 100_000;

const routes = rowParameters({ tenantId: "uuid", type: "text", apiKeyId: "uuid" });

const countSubscribers = statement<Buffer[], { count: number }>(
  "count-subscribers",
  `select (select count(*)::int from hookwright.subscribers("tenantId", hookwright.patterns_of(type), "apiKeyId")) as count
   from (${routes.select}) as given
   order by n`,
);

// With thousands of subscribers to each of a thousand types, counting them all would take seconds itself.
const ROUTES_AT_ONCE = 100;

/** How many of the events, from the first on, one transaction may store. At least one. */
export async function countThatFit(sql: Sql, events: NewEvent[]): Promise<number> {
  if (events.length === 1) return 1;
  const routeOf = ({ tenantId, type, apiKeyId }: NewEvent): string => `${tenantId} ${type} ${apiKeyId}`;
  const uncounted = [...new Map(events.map((event) => [routeOf(event), event])).values()];
  const fanOuts = new Map<string, number | undefined>();
  let deliveries = 0;
  for (const [index, event] of events.entries()) {
    while (!event.onlyWebhookId && !fanOuts.has(routeOf(event))) {
      const next = uncounted.splice(0, ROUTES_AT_ONCE);
      const counts = await countSubscribers(sql, ...routes.values(next));
      next.forEach((counted, at) => fanOuts.set(routeOf(counted), counts[at]?.count));
    }
    deliveries += event.onlyWebhookId ? 1 : (fanOuts.get(routeOf(event)) ?? 0);
    if (deliveries > MAX_DELIVERIES_AT_ONCE) return Math.max(1, index);
  }
  return events.length;
}
