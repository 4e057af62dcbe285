import { z } from "zod";
import { caCertificateInput } from "@/lib/configuration/certificates/certificate-schemas";
import { filterInput, filterSchema } from "@/lib/configuration/filters/filter-schemas";
import { broughtSecret, destinationUrl, subscription } from "@/lib/configuration/shared-fields";
import { HEALTH_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import {
  brand,
  choice,
  idOf,
  listOf,
  profileName,
  requiredText,
  revision,
  seenRevision,
  text,
  timestamp,
  wholeNumber,
  withoutRepeats,
} from "@/lib/foundation/schemas/fields";
import { pageQuery } from "@/lib/foundation/schemas/pages";
import { MASK } from "@/lib/wire/credentials";
import { RETRY_LIMITS, RETRY_POLICY_NAMES } from "@/lib/wire/retry-policies";
import { headerNameInput, headerValueInput, MAX_HEADERS } from "./fixed-headers";

const WEBHOOK_STATUSES = ["ENABLED", "PAUSED", "DISABLED"] as const;
export const DEFAULT_BODY_BYTES = 1024 * 1024;
export const MAX_BODY_BYTES = 6 * 1024 * 1024;
export const DEFAULT_CONCURRENCY = 16;

const cappedCount = z.int().meta({ description: `Counted up to ${HEALTH_COUNT_CAP}.` });

const health = z.object({
  state: z.enum(["unused", "healthy", "failing"]),
  failingSince: timestamp.nullable(),
  lastSuccessAt: timestamp.nullable(),
  lastFailureAt: timestamp.nullable(),
  lastError: z.string().nullable(),
  nextProbeAt: timestamp.nullable().meta({ description: "Set while the breaker is open." }),
  waiting: cappedCount,
  deadLetters: cappedCount,
});

export const webhookSchema = z
  .object({
    id: idOf("webhook"),
    code: z.string(),
    description: z.string(),
    url: z.string().meta({ description: "Only its origin, unless the caller has `manage`." }),
    inbox: z.boolean(),
    events: z.array(z.string()),
    profile: z.string(),
    brand: z.string(),
    secretPrefix: z.string().nullable(),
    publicKey: z.string().nullable().meta({ description: "Set where the profile signs with a key pair." }),
    status: z.enum(WEBHOOK_STATUSES),
    disabledReason: z.string().nullable().meta({ description: "Set when Hookwright disabled the webhook." }),
    apiKeyId: idOf("apiKey").nullable(),
    authConfigIds: z.array(idOf("authConfig")),
    headers: z.record(z.string(), z.string()).meta({ description: `Every value reads ${MASK}.` }),
    filter: filterSchema.nullable(),
    hasTransform: z.boolean(),
    transform: z.string().nullable().meta({ description: "The source, for a caller with `manage`." }),
    caCertificate: z.string().nullable(),
    timeoutSeconds: z.int(),
    retryPolicy: z.enum(RETRY_POLICY_NAMES),
    maxRetries: z.int().nullable(),
    retryDelays: z.array(z.int()).nullable(),
    maxBodyBytes: z.int(),
    storeResponse: z.boolean(),
    maxConcurrency: z.int(),
    rateLimitPerSecond: z.int().nullable(),
    ordered: z.boolean(),
    health,
    revision,
    createdAt: timestamp,
    updatedAt: timestamp,
  })
  .meta({ id: "Webhook" });

export const newWebhookSchema = webhookSchema
  .extend({
    secret: z
      .string()
      .optional()
      .meta({ description: "The signing secret, if one was made or brought just now. Of a key pair, the public key." }),
  })
  .meta({ id: "NewWebhook" });

export const webhookCode = requiredText(100).regex(/^[\w-]*$/, "Use letters, digits, _ and -.");

const headers = z
  .record(headerNameInput, headerValueInput)
  .refine((given) => Object.keys(given).length <= MAX_HEADERS, `At most ${MAX_HEADERS} headers.`)
  .meta({ description: `Replaces all the fixed headers. The value ${MASK} keeps a header as it is.` });

export const transformSource = z
  .string()
  .max(64 * 1024)
  .meta({ description: "JavaScript: `function transform(event) { return { body, headers }; }`." });

const { maxRetries, delayCount, minDelaySeconds, maxDelaySeconds } = RETRY_LIMITS;

const editable = z
  .strictObject({
    url: destinationUrl,
    inbox: z.boolean().meta({ description: "Send to a test inbox instead of a URL." }),
    code: webhookCode,
    description: text(1000),
    events: listOf(subscription, 1, 500).transform(withoutRepeats),
    profile: profileName,
    brand,
    status: choice(WEBHOOK_STATUSES),
    apiKeyId: idOf("apiKey").nullable(),
    authConfigIds: listOf(idOf("authConfig"), 0, 10).transform(withoutRepeats),
    headers,
    filter: filterInput.nullable(),
    transform: transformSource.transform((source) => (source.trim() === "" ? null : source)).nullable(),
    caCertificate: caCertificateInput.nullable(),
    timeoutSeconds: wholeNumber(1, 60),
    retryPolicy: choice(RETRY_POLICY_NAMES),
    maxRetries: wholeNumber(0, maxRetries).nullable(),
    retryDelays: listOf(wholeNumber(minDelaySeconds, maxDelaySeconds), 0, delayCount).nullable(),
    maxBodyBytes: wholeNumber(1, MAX_BODY_BYTES),
    storeResponse: z.boolean(),
    maxConcurrency: wholeNumber(1, 256),
    rateLimitPerSecond: wholeNumber(1, 100_000).nullable(),
    ordered: z.boolean(),
  })
  .partial();

export const createWebhookInput = editable.extend({ secret: broughtSecret.optional() });
export const updateWebhookInput = editable.extend({
  replaceSecret: z.boolean().optional().meta({
    description: "With a change of `profile`: end the live secrets now, and make a new one.",
  }),
  secret: broughtSecret.optional().meta({ description: "The same, with a secret that the receiver already has." }),
  revision: seenRevision.optional(),
});

export const webhookQuery = pageQuery.extend({
  status: choice(WEBHOOK_STATUSES).optional(),
  search: text(200).optional().meta({ description: "Part of the code, URL or description." }),
});

export type WebhookView = z.output<typeof webhookSchema>;
export type NewWebhook = z.output<typeof newWebhookSchema>;
export type CreateWebhookInput = z.output<typeof createWebhookInput>;
export type UpdateWebhookInput = z.output<typeof updateWebhookInput>;
export type WebhookQuery = z.output<typeof webhookQuery>;

export const deletedWebhookSchema = z
  .object({ id: idOf("webhook"), code: z.string(), description: z.string(), deletedAt: timestamp })
  .meta({ id: "DeletedWebhook" });

export type DeletedWebhook = z.output<typeof deletedWebhookSchema>;
