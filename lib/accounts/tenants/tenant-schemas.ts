import { z } from "zod";
import { MAX_EXTERNAL_ID_LENGTH, MAX_SLUG_LENGTH, slugProblem } from "@/lib/accounts/access/tenant-names";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import {
  apiVersion,
  brand,
  choice,
  email,
  idOf,
  listOf,
  profileName,
  requiredText,
  revision,
  rule,
  seenRevision,
  timestamp,
  wholeNumber,
  withoutRepeats,
} from "@/lib/foundation/schemas/fields";
import { pageQuery } from "@/lib/foundation/schemas/pages";
import { LIMIT_CEILINGS, MAX_RETENTION_DAYS } from "@/lib/foundation/settings/settings";

const TENANT_STATUSES = ["ACTIVE", "SUSPENDED"] as const;
const MAX_METADATA_BYTES = 8192;

const anyObject = z.record(z.string(), z.unknown());
const limitsSchema = z.object({
  maxWebhooks: z.int().nullable(),
  maxEventsPerSecond: z.int().nullable(),
  maxBytesPerDay: z.int().nullable(),
});

export const tenantSchema = z
  .object({
    id: idOf("tenant"),
    slug: z.string(),
    externalId: z.string().nullable(),
    isPlatform: z.boolean().meta({ description: "Whether it holds the operator's own subscriptions." }),
    name: z.string(),
    status: z.enum(TENANT_STATUSES),
    brand: z.string(),
    defaultProfile: z.string(),
    apiVersion: z.string(),
    contactEmails: z.array(z.string()),
    metadata: anyObject.optional().meta({ description: "Only the operator and platform keys get it." }),
    retentionDays: z.int().nullable().meta({ description: "Null where the installation's holds." }),
    limits: limitsSchema.meta({ description: "Its own. Null where the installation's holds." }),
    effectiveLimits: limitsSchema.meta({ description: "Those that hold. Null is no limit." }),
    revision,
    createdAt: timestamp,
  })
  .meta({ id: "Tenant" });

function metadataProblem(metadata: object): string | null {
  let problem: string | null = null;
  const json = JSON.stringify(metadata, (key, value: unknown) => {
    const text = typeof value === "string" ? `${key} ${value}` : key;
    if (text.includes("\0") || !text.isWellFormed()) problem = "Can't contain NUL or half of a surrogate pair.";
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      problem = "A number in it is too large to keep its digits. Put it in quotes.";
    }
    return value;
  });
  return Buffer.byteLength(json) > MAX_METADATA_BYTES ? `At most ${MAX_METADATA_BYTES / 1024} KiB of JSON.` : problem;
}

export const slug = requiredText(MAX_SLUG_LENGTH).superRefine(rule(slugProblem));

export const externalId = requiredText(MAX_EXTERNAL_ID_LENGTH)
  .refine((text) => !/\p{Cc}/u.test(text), "Can't contain a line break or another control character.")
  .meta({ description: "The platform's own id for this customer. Letter case counts." });

/** A slug, an id or `external:ID`. */
export const tenantName = requiredText("external:".length + MAX_EXTERNAL_ID_LENGTH).meta({
  description: "A tenant's slug, its id or `external:ID`.",
});

/** Only the operator and platform keys write these. Null goes back to none, or to the installation's. */
const platformFields = {
  externalId: externalId.nullable(),
  metadata: anyObject
    .superRefine(rule(metadataProblem))
    .nullable()
    .transform((metadata) => (metadata ?? {}) as Prisma.InputJsonObject)
    .meta({ description: "Any JSON object of up to 8 KiB, which is replaced as a whole." }),
  retentionDays: wholeNumber(1, MAX_RETENTION_DAYS).nullable(),
  status: choice(TENANT_STATUSES),
  limits: z
    .strictObject({
      maxWebhooks: wholeNumber(0, LIMIT_CEILINGS.maxWebhooks).nullable(),
      maxEventsPerSecond: wholeNumber(1, LIMIT_CEILINGS.maxEventsPerSecond).nullable(),
      maxBytesPerDay: wholeNumber(1, LIMIT_CEILINGS.maxBytesPerDay).nullable(),
    })
    .partial()
    .nullable()
    .transform((limits) => limits ?? { maxWebhooks: null, maxEventsPerSecond: null, maxBytesPerDay: null })
    .meta({ description: "One that is left out stays as it is, and null goes back to the installation's." }),
};

export const PLATFORM_FIELDS = Object.keys(platformFields) as (keyof typeof platformFields)[];

const settings = z
  .strictObject({
    name: requiredText(100),
    brand,
    defaultProfile: profileName,
    apiVersion,
    contactEmails: listOf(email, 0, 20).transform(withoutRepeats).meta({ description: "They get its notices." }),
    ...platformFields,
  })
  .partial();

export const createTenantInput = settings.extend({ slug });
export const putTenantInput = settings.extend({ slug: slug.optional() });
export const updateTenantInput = settings.extend({ revision: seenRevision.optional() });

export const tenantQuery = pageQuery.extend({ slug: tenantName.optional(), externalId: externalId.optional() });

export type TenantView = z.output<typeof tenantSchema>;
export type CreateTenantInput = z.output<typeof createTenantInput>;
export type PutTenantInput = z.output<typeof putTenantInput>;
export type UpdateTenantInput = z.output<typeof updateTenantInput>;
export type TenantQuery = z.output<typeof tenantQuery>;
