import { z } from "zod";
import { publishableType } from "@/lib/configuration/shared-fields";
import { webhookCode } from "@/lib/configuration/webhooks/webhook-schemas";
import { apiVersion, idOf, listOf, rawJson, requiredText } from "@/lib/foundation/schemas/fields";
import { instant } from "@/lib/foundation/schemas/instant";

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

export const publishedSchema = z
  .object({ id: idOf("event"), deliveries: z.array(z.object({ id: idOf("delivery"), webhookId: idOf("webhook") })) })
  .meta({ id: "PublishedEvent" });

export type PublishInput = z.output<typeof publishInput>;
