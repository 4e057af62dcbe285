import { z } from "zod";
import { idOf, rawJson, text, timestamp } from "@/lib/foundation/schemas/fields";
import { instant } from "@/lib/foundation/schemas/instant";
import { pageQuery } from "@/lib/foundation/schemas/pages";
import { idempotencyKey } from "@/lib/publishing/events/event-schemas";
import { deliverySchema } from "./delivery-schemas";
import { searchFilter } from "./search-schemas";

export const eventSummarySchema = z
  .object({
    id: idOf("event"),
    type: z.string(),
    tags: z.array(z.string()),
    idempotencyKey: z.string().nullable(),
    apiKeyId: idOf("apiKey").nullable().meta({ description: "Null also for a key that the caller may not read." }),
    webhookCode: z.string().nullable(),
    apiVersion: z.string(),
    occurredAt: timestamp,
    createdAt: timestamp,
    erasedAt: timestamp.nullable().meta({ description: "When its data was erased. `data` is null since then." }),
  })
  .meta({ id: "EventSummary" });

export const eventSchema = eventSummarySchema
  .extend({ data: rawJson, deliveries: z.array(deliverySchema) })
  .meta({ id: "Event" });

export const eventQuery = pageQuery.extend({
  type: text(200).optional(),
  idempotencyKey: idempotencyKey.optional(),
  ...searchFilter.shape,
  from: instant.optional(),
  to: instant.optional(),
});

export type EventSummary = z.output<typeof eventSummarySchema>;
export type EventView = z.output<typeof eventSchema>;
export type EventQuery = z.output<typeof eventQuery>;
