import { z } from "zod";
import { destinationUrl, publishableType } from "@/lib/configuration/shared-fields";
import { idOf, rawJson, revision, seenRevision, text, timestamp } from "@/lib/foundation/schemas/fields";

const MAX_EXAMPLE_BYTES = 64 * 1024;

export const exampleJson = rawJson.refine(({ bytes }) => bytes.length <= MAX_EXAMPLE_BYTES, "At most 64 KiB.");
export const schemaJson = rawJson.meta({ description: "The JSON Schema 2020-12 of an event's `data`." });

export const eventTypeSchema = z
  .object({
    id: idOf("eventType"),
    name: z.string(),
    description: z.string(),
    schema: schemaJson.nullable(),
    example: rawJson.nullable(),
    enforceSchema: z.boolean(),
    deprecated: z.boolean(),
    isPlatformType: z.boolean().meta({ description: "If so, a tenant can change only its own `refreshUrl`." }),
    refreshUrl: z.string().nullable().meta({ description: "Only its origin without `manage`, and null in a portal." }),
    revision,
    createdAt: timestamp,
  })
  .meta({ id: "EventType" });

export const savedEventTypeSchema = eventTypeSchema
  .extend({
    refreshSecret: z.string().optional().meta({ description: "Signs the calls to a refresh URL that was just set." }),
  })
  .meta({ id: "SavedEventType" });

const editable = z
  .strictObject({
    description: text(1000),
    example: exampleJson.nullable(),
    refreshUrl: destinationUrl
      .nullable()
      .meta({ description: "Asked for fresh members of `data` before each attempt." }),
  })
  .partial();

export const createEventTypeInput = editable.extend({ name: publishableType });
export const updateEventTypeInput = editable.extend({ revision: seenRevision.optional() });

export type EventTypeView = z.output<typeof eventTypeSchema>;
export type SavedEventType = z.output<typeof savedEventTypeSchema>;
export type CreateEventTypeInput = z.output<typeof createEventTypeInput>;
export type UpdateEventTypeInput = z.output<typeof updateEventTypeInput>;
