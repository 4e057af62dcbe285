import { z } from "zod";
import { publishableType } from "@/lib/events/event-type";
import { idOf, text, timestamp } from "@/lib/schemas/fields";
import { RawJson, rawJson } from "@/lib/schemas/raw-json";
import { objectMembers } from "@/lib/wire/json-spans";

const LARGEST_EXAMPLE = 64 * 1024;

export const eventTypeSchema = z
  .object({
    id: idOf("eventType"),
    name: z.string(),
    description: z.string(),
    example: rawJson.nullable(),
    createdAt: timestamp,
  })
  .meta({ id: "EventType" });

export const updateEventTypeInput = z
  .strictObject({
    description: text(1000),
    example: rawJson.refine(({ bytes }) => bytes.length <= LARGEST_EXAMPLE, "At most 64 KiB.").nullable(),
  })
  .partial();

export const createEventTypeInput = updateEventTypeInput.extend({ name: publishableType });

export function keepRawExample(body: unknown, bytes: Uint8Array): void {
  if (body instanceof Object && "example" in body && body.example !== null) {
    body.example = new RawJson(objectMembers(bytes).get("example") as Uint8Array);
  }
}

export type EventTypeView = z.output<typeof eventTypeSchema>;
export type CreateEventTypeInput = z.output<typeof createEventTypeInput>;
export type UpdateEventTypeInput = z.output<typeof updateEventTypeInput>;
