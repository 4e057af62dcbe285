import { hash } from "node:crypto";
import { inTransaction, statement, type Sql } from "@/lib/foundation/db/statement";
import { admit, inTenantsTurn } from "@/lib/publishing/events/admission";
import { countThatFit } from "@/lib/publishing/events/count-deliveries";
import { storeEvents, type NewEvent, type StoredEvent } from "@/lib/publishing/events/store-events";
import type { Services } from "@/lib/runtime/services";
import { claimDuplicateKeys } from "./claim-keys";
import type { InboundSource } from "./find-source-at";
import type { InboundEvent } from "./inbound-events";

const insertPluginEvents = statement<[eventIds: string[], webhookId: string]>(
  "insert-plugin-events",
  "insert into hookwright.plugin_event (event_id, webhook_id) select unnest($1::uuid[]), $2::uuid",
);

/**
 * Publishes the events that the source hasn't seen, in order, and answers with their ids once they are committed.
 * A key commits with its event, so a request that fails half-way is completed when it is retried.
 */
export async function publishInbound(
  services: Services,
  { id: sourceId, tenantId, webhook }: InboundSource,
  events: InboundEvent[],
): Promise<string[]> {
  const byKey = new Map<string, NewEvent & { key: string }>();
  for (const { duplicateKey, ...event } of events) {
    const key = hash("sha256", JSON.stringify(duplicateKey));
    if (!byKey.has(key)) byKey.set(key, { ...event, key, tenantId, exceptWebhookId: webhook?.id });
  }
  const pending = [...byKey.values()];

  async function store(client: Sql): Promise<string[]> {
    // A provider can't be asked to send less at a time, so what would make too many deliveries is stored in parts.
    const part = pending.splice(0, await countThatFit(client, pending));
    const keys = part.map(({ key }) => key);
    const claimed = new Set((await claimDuplicateKeys(client, sourceId, keys)).map((row) => row.hash));
    if (claimed.size === 0) return [];
    const unseen = part.filter(({ key }) => claimed.has(key));
    // With no idempotency key, every one is stored.
    const ids = ((await storeEvents(client, unseen)) as StoredEvent[]).map(({ id }) => id);
    if (webhook) await insertPluginEvents(client, ids, webhook.id);
    return ids;
  }

  const payloads = events.map(({ data }) => data);
  return admit(services, tenantId, payloads, async () => {
    const ids: string[] = [];
    while (pending.length > 0) {
      ids.push(...(await inTenantsTurn(services, tenantId, () => inTransaction(services.pool, store))));
    }
    return ids;
  });
}
