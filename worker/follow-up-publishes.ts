import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { statement } from "@/lib/foundation/db/statement";
import type { Services } from "@/lib/runtime/services";

/**
 * Does what `hookwright.publish` left undone for the type $2 in the tenant $1: lists the type, and answers with the
 * lanes to wake. Any role can send a notification, so only a type that has an event is listed.
 */
const followUpPublish = statement<[tenantId: string, type: string], { id: string }>(
  "follow-up-publish",
  `with catalogued as (
     insert into hookwright.event_type (id, tenant_id, name)
     select hookwright.id_beside(id), tenant_id, type
     from hookwright.webhook_event
     where tenant_id = $1 and lower(type collate "C") = lower($2 collate "C")
       and exists (select from hookwright.tenant where id = $1 and status <> 'ERASING')
     order by hookwright.period_of(id) desc
     limit 1
     on conflict do nothing
   )
   select webhook_id as id from hookwright.subscribers($1, hookwright.patterns_of($2), null)`,
);

/** `hookwright.publish` sends a tenant's id and an event type here, with a space between, when its caller commits. */
export const PUBLISHED_CHANNEL = "hookwright_published";

/** If a notification is missed, the sweep still finds the deliveries. */
export function followUpPublishes({ pool, wakeLanes, log }: Services): (payload: string) => void {
  async function followUp(payloads: string[]): Promise<void> {
    for (const payload of new Set(payloads)) {
      const [tenantId = "", type = ""] = payload.split(" ");
      await wakeLanes((await followUpPublish(pool, tenantId, type)).map(({ id }) => id));
    }
  }
  const enqueue = createBatcher(followUp, { capacity: 10_000 });
  return (payload) =>
    void enqueue(payload).catch((err: unknown) => log.warn({ err }, "Couldn't follow up a publish from SQL"));
}
