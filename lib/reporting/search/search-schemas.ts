import { z } from "zod";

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
  })
  .meta({ id: "SearchResult" });

export type SearchResult = z.output<typeof searchResultSchema>;
