import { z } from "zod";
import { idOf, requiredText, revision, seenRevision, text, timestamp } from "@/lib/foundation/schemas/fields";
import { allowedSourceIps } from "./allowed-addresses";
import { OUTCOMES, type RequestOutcome } from "./request-outcomes";
import { ADAPTER_NAMES, adapterPath, respellAdapter, SOURCE_KINDS, type AdapterName } from "./source-kinds";

export const sourceSchema = z
  .object({
    id: idOf("source"),
    name: z.string(),
    category: z.enum(["messaging", "payments", "plugin"]),
    adapter: z.enum(ADAPTER_NAMES),
    url: z.string().meta({ description: "Where the provider sends its requests." }),
    credentialNames: z.array(z.string()).meta({ description: "The credentials that it has." }),
    allowedSourceIps: z.array(z.string()),
    webhookId: idOf("webhook").nullable().meta({ description: "The webhook whose secrets plugin/signed accepts." }),
    webhookDeleted: z.boolean().meta({ description: "If so, the source refuses everything until it has another." }),
    lastAcceptedAt: timestamp.nullable(),
    lastRefusedAt: timestamp.nullable(),
    revision,
    createdAt: timestamp,
  })
  .meta({ id: "Source" });

export const sourceRequestSchema = z
  .object({
    id: idOf("request"),
    accepted: z.boolean(),
    outcome: z.enum(Object.keys(OUTCOMES) as RequestOutcome[]),
    explanation: z.string(),
    statusCode: z.int(),
    address: z.string(),
    count: z.int().meta({ description: "Refusals for one reason, from one address and in one minute are one entry." }),
    eventCount: z.int(),
    duplicateCount: z.int(),
    eventIds: z.array(idOf("event")).meta({ description: "The first ten." }),
    receivedAt: timestamp,
  })
  .meta({ id: "SourceRequest" });

const name = requiredText(100);
const common = { name: name.optional(), allowedSourceIps: allowedSourceIps.optional() };

function providerInput<Name extends AdapterName, Credentials extends z.ZodType>(
  adapter: Name,
  { credentials }: { credentials: Credentials },
) {
  return z.strictObject({ adapter: z.literal(adapter), credentials, ...common });
}

export const createSourceInput = z.preprocess(
  (body) => (body instanceof Object && "adapter" in body ? { ...body, adapter: respellAdapter(body.adapter) } : body),
  z.discriminatedUnion(
    "adapter",
    [
      providerInput("twilio", SOURCE_KINDS.twilio),
      providerInput("telnyx", SOURCE_KINDS.telnyx),
      providerInput("bandwidth", SOURCE_KINDS.bandwidth),
      providerInput("whatsapp", SOURCE_KINDS.whatsapp),
      providerInput("stripe", SOURCE_KINDS.stripe),
      z.strictObject({
        adapter: z.literal("signed"),
        webhookId: idOf("webhook"),
        credentials: SOURCE_KINDS.signed.credentials.nullish(),
        ...common,
      }),
    ],
    {
      error: (issue) =>
        issue.code === "invalid_union" ? `Expected one of: ${ADAPTER_NAMES.map(adapterPath).join(", ")}.` : undefined,
    },
  ),
);

export const updateSourceInput = z
  .strictObject({
    adapter: text(100).meta({ description: "Fixed once made." }),
    name,
    credentials: z
      .record(z.string(), z.string().nullable())
      .meta({ description: "Those left out stay as they are. Null removes an optional one." }),
    allowedSourceIps,
    webhookId: idOf("webhook"),
    revision: seenRevision,
  })
  .partial();

export type SourceView = z.output<typeof sourceSchema>;
export type SourceRequestView = z.output<typeof sourceRequestSchema>;
export type CreateSourceInput = z.output<typeof createSourceInput>;
export type UpdateSourceInput = z.output<typeof updateSourceInput>;
