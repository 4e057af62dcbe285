import { hash } from "node:crypto";
import { inTransaction, statement, type Sql } from "@/lib/foundation/db/statement";
import { notFound } from "@/lib/foundation/errors";
import { admit, inTenantsTurn } from "@/lib/publishing/events/admission";
import { allowanceOf, withinAllowance } from "@/lib/publishing/events/allowance";
import { countThatFit } from "@/lib/publishing/events/count-deliveries";
import { storeEvents, type NewEvent } from "@/lib/publishing/events/store-events";
import type { Services } from "@/lib/runtime/services";
import { claimDuplicateKeys, selectClaimedDuplicateKeys } from "./claim-keys";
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
  { id: sourceId, tenantId, tenant, webhook }: InboundSource,
  events: InboundEvent[],
): Promise<string[]> {
  const byKey = new Map<string, NewEvent & { key: string }>();
  for (const { duplicateKey, ...event } of events) {
    const key = hash("sha256", JSON.stringify(duplicateKey));
    if (!byKey.has(key)) byKey.set(key, { ...event, key, tenantId, exceptWebhookId: webhook?.id });
  }
  const pending = [...byKey.values()];

  async function findUnseen(): Promise<NewEvent[]> {
    const rows = await selectClaimedDuplicateKeys(services.pool, sourceId, [...byKey.keys()]);
    const seen = new Set(rows.map((row) => row.hash));
    return pending.filter(({ key }) => !seen.has(key));
  }

  async function storePart(client: Sql): Promise<(NewEvent & { id: string })[]> {
    // A provider can't be asked to send less at a time, so what would make too many deliveries is stored in parts.
    const part = pending.splice(0, await countThatFit(client, pending));
    const keys = part.map(({ key }) => key);
    const claimed = new Set((await claimDuplicateKeys(client, sourceId, keys)).map((row) => row.hash));
    if (claimed.size === 0) return [];
    const unseen = part.filter(({ key }) => claimed.has(key));
    const ids = (await storeEvents(client, unseen)).flatMap((stored) => stored?.id ?? []);
    // With no idempotency key, every one is stored unless the tenant is being erased.
    if (ids.length === 0) throw notFound("source");
    if (webhook) await insertPluginEvents(client, ids, webhook.id);
    return unseen.map((event, index) => ({ ...event, id: ids[index] as string }));
  }

  async function store(): Promise<{ added: (NewEvent & { id: string })[] }> {
    const added = [];
    while (pending.length > 0) {
      added.push(...(await inTenantsTurn(services, tenantId, () => inTransaction(services.pool, storePart))));
    }
    return { added };
  }

  const payloads = events.map(({ data }) => data);
  return admit(services, tenantId, payloads, async () => {
    const allowance = allowanceOf(services.settings, tenant);
    const { added } = allowance
      ? await withinAllowance(services, allowance, await inTenantsTurn(services, tenantId, findUnseen), store)
      : await store();
    return added.map(({ id }) => id);
  });
}
