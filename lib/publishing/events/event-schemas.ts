import { z } from "zod";
import { tenantName } from "@/lib/accounts/tenants/tenant-schemas";
import { publishableType } from "@/lib/configuration/shared-fields";
import { webhookCode } from "@/lib/configuration/webhooks/webhook-schemas";
import { apiVersion, idOf, listOf, rawJson, requiredText } from "@/lib/foundation/schemas/fields";
import { instant } from "@/lib/foundation/schemas/instant";

const MAX_BATCH_EVENTS = 1000;
const MAX_TAGS = 10;
const MAX_TAG_LENGTH = 128;

export const idempotencyKey = requiredText(255);

/** Of tags that differ only in letter case or the spaces around them, the first stays. */
function foldTags(typed: string[]): unknown {
  if (!Array.isArray(typed)) return typed;
  const spellings = Map.groupBy(typed, (tag) => (typeof tag === "string" ? tag.trim().toLowerCase() : tag));
  return [...spellings.values()].map(([first]) => first);
}

const tags = z.preprocess(foldTags, listOf(requiredText(MAX_TAG_LENGTH), 0, MAX_TAGS));

export const publishInput = z
  .strictObject({
    tenant: tenantName.nullish().meta({
      description: "A slug, an id or `external:ID`, instead of the header's. Only the platform may name another's.",
    }),
    type: publishableType,
    data: rawJson,
    idempotencyKey: idempotencyKey.nullish(),
    tags: tags.nullish().meta({ description: "What to find the event by, such as `order:1042`." }),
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

export type PublishInput = z.output<typeof publishInput> & { traceParent?: string };
