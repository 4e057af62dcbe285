import { z } from "zod";
import { publishableType } from "@/lib/configuration/shared-fields";
import { webhookCode } from "@/lib/configuration/webhooks/webhook-schemas";
import { apiVersion, idOf, listOf, RawJson, rawJson, requiredText } from "@/lib/foundation/schemas/fields";
import { instant } from "@/lib/foundation/schemas/instant";
import { arrayItems, objectMembers } from "@/lib/wire/json-spans";

const MAX_BATCH_EVENTS = 1000;

export const idempotencyKey = requiredText(255);

export const publishInput = z
  .strictObject({
    type: publishableType,
    data: rawJson,
    idempotencyKey: idempotencyKey.nullish(),
    apiKeyId: idOf("apiKey").nullish().meta({ description: "The tenant key whose use caused the event." }),
    webhookCode: webhookCode.nullish().meta({ description: "Send to this webhook alone, whatever it subscribes to." }),
    occurredAt: instant.nullish(),
    apiVersion: apiVersion.nullish(),
  })
  .meta({ id: "EventToPublish" });

export const publishBatchInput = z.strictObject({ events: listOf(publishInput, 1, MAX_BATCH_EVENTS) });

export function keepRawData(event: unknown, bytes: Uint8Array): void {
  if (event instanceof Object && "data" in event)
    event.data = new RawJson(objectMembers(bytes).get("data") as Uint8Array);
}

export function keepRawDataOfBatch(batch: unknown, bytes: Uint8Array): void {
  if (!(batch instanceof Object && "events" in batch && Array.isArray(batch.events))) return;
  const events: unknown[] = batch.events;
  const items = arrayItems(objectMembers(bytes).get("events") as Uint8Array);
  items.slice(0, MAX_BATCH_EVENTS + 1).forEach((item, index) => keepRawData(events[index], item));
}

export const publishedSchema = z
  .object({ id: idOf("event"), deliveries: z.array(z.object({ id: idOf("delivery"), webhookId: idOf("webhook") })) })
  .meta({ id: "PublishedEvent" });

export type PublishInput = z.output<typeof publishInput>;
