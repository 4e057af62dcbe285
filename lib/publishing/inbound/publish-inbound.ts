import { hash } from "node:crypto";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { admit, withTenantsConnection } from "@/lib/publishing/events/admission";
import { lanesOf, storeEvents, type StoredEvent } from "@/lib/publishing/events/store-events";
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
 * A key commits with its event, so a request that fails half-way is taken whole when it is retried.
 */
export async function publishInbound(
  services: Services,
  { id: sourceId, tenantId, apiVersion, webhook }: InboundSource,
  events: InboundEvent[],
): Promise<string[]> {
  const byKey = new Map<string, Omit<InboundEvent, "duplicateKey">>();
  for (const { duplicateKey, ...event } of events) {
    const key = hash("sha256", JSON.stringify(duplicateKey));
    if (!byKey.has(key)) byKey.set(key, event);
  }

  async function store(client: Sql): Promise<StoredEvent[]> {
    const claimed = new Set((await claimDuplicateKeys(client, sourceId, [...byKey.keys()])).map((row) => row.hash));
    if (claimed.size === 0) return [];
    const unseen = [...byKey].flatMap(([key, event]) =>
      claimed.has(key) ? [{ ...event, tenantId, apiVersion, exceptWebhookId: webhook?.id }] : [],
    );
    // With no idempotency key, every one is stored.
    const stored = (await storeEvents(client, unseen)) as StoredEvent[];
    if (webhook) await insertPluginEvents(client, idsOf(stored), webhook.id);
    return stored;
  }

  const payloads = events.map(({ data }) => data);
  const stored = await admit(services, tenantId, payloads, () => withTenantsConnection(services, tenantId, store));
  void services.wakeLanes(lanesOf(tenantId, stored));
  return idsOf(stored);
}

function idsOf(events: StoredEvent[]): string[] {
  return events.map(({ id }) => id);
}
