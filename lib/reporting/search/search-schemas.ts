import { z } from "zod";
import { timestamp } from "@/lib/foundation/schemas/fields";

export const SEARCHED_KINDS = [
  "event",
  "delivery",
  "execution",
  "webhook",
  "authConfig",
  "apiKey",
  "source",
  "eventType",
  "secret",
  "replay",
  "member",
  "invitation",
  "auditEntry",
] as const;

export const searchResultSchema = z
  .object({
    kind: z.enum(SEARCHED_KINDS),
    id: z.string(),
    label: z.string(),
    deliveryId: z.string().optional().meta({ description: "The delivery that an execution belongs to." }),
    deleted: z.boolean().optional().meta({ description: "Set for a webhook of which only the history is left." }),
    foundBy: z
      .enum(["idempotencyKey", "tag", "text"])
      .optional()
      .meta({ description: "For an event, unless by its id." }),
    createdAt: timestamp.optional().meta({ description: "When such an event was published." }),
  })
  .meta({ id: "SearchResult" });

export type SearchResult = z.output<typeof searchResultSchema>;
