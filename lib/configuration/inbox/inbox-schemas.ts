import { z } from "zod";
import { idOf, timestamp, wholeNumber } from "@/lib/foundation/schemas/fields";

export const INBOX_SIZE = 100;

const requestSummary = z.object({
  id: idOf("request"),
  signature: z.enum(["valid", "stale", "invalid", "unsigned"]),
  answeredStatus: z.int(),
  bodyBytes: z.int(),
  bodyStart: z.string().meta({ description: "The body's first 200 bytes." }),
  receivedAt: timestamp,
});

export const inboxSchema = z
  .object({
    url: z.string(),
    answerStatus: z.int(),
    requests: z.array(requestSummary).meta({ description: `The last ${INBOX_SIZE}, newest first.` }),
  })
  .meta({ id: "Inbox" });

export const inboxRequestSchema = requestSummary
  .omit({ bodyBytes: true, bodyStart: true })
  .extend({ headers: z.record(z.string(), z.string()), body: z.string() })
  .meta({ id: "InboxRequest" });

export const originalRequestSchema = z
  .object({ headers: z.record(z.string(), z.string()), bodyBase64: z.string() })
  .meta({ id: "OriginalInboxRequest" });

export const updateInboxInput = z.strictObject({ answerStatus: wholeNumber(200, 599) });

export type OriginalRequest = z.output<typeof originalRequestSchema>;
export type InboxView = z.output<typeof inboxSchema>;
export type InboxRequestView = z.output<typeof inboxRequestSchema>;
