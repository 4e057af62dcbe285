import { z } from "zod";
import { HEALTH_COUNT_CAP, STATS_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { choice, idOf, text, timestamp } from "@/lib/foundation/schemas/fields";
import { SEARCHED_KINDS, searchResultSchema } from "../search/search-schemas";
import { statsSchema } from "../stats/stats-schemas";
import { sortedPageQuery } from "./sorted-pages";

const TENANT_STATUSES = ["ACTIVE", "SUSPENDED"] as const;

const tenantReference = z
  .object({ id: idOf("tenant"), slug: z.string(), name: z.string(), externalId: z.string().nullable() })
  .meta({ id: "TenantReference" });

const cappedForEachTenant = z.int().meta({ description: `Counted up to ${STATS_COUNT_CAP} in each tenant.` });

export const overviewSchema = statsSchema
  .pick({ totals: true, successRate: true, bucketSeconds: true, series: true, byError: true })
  .extend({
    waiting: cappedForEachTenant,
    deadLetters: cappedForEachTenant,
    tenants: z.int(),
    suspendedTenants: z.int(),
    failingTenants: z.int().meta({ description: "Those with a webhook that is failing." }),
    webhooks: z.int(),
    failingWebhooks: z.int(),
    summarizedAt: timestamp.nullable().meta({
      description: "When a worker last summed up these figures and the tenant list's. Null if none has yet.",
    }),
  })
  .meta({ id: "PlatformOverview" });

export const tenantSummaryQuery = sortedPageQuery.extend({
  search: text(300)
    .optional()
    .meta({ description: "An id, or a name, slug or external id from the start of any of its words." }),
  status: choice(TENANT_STATUSES).optional(),
  sort: choice(["newest", "name", "busiest", "failing", "deadLetters"])
    .optional()
    .meta({ description: "Unless given: the closest match first for a search, and otherwise `newest`." }),
});

export const tenantSummarySchema = tenantReference
  .extend({
    status: z.enum(TENANT_STATUSES),
    createdAt: timestamp,
    health: z.object({
      state: z
        .enum(["healthy", "failing", "idle"])
        .meta({ description: "`failing` while any webhook is. Otherwise `idle` if it had no attempt in 24 hours." }),
      webhooks: z.int(),
      failingWebhooks: z.int(),
      waiting: cappedForEachTenant,
      deadLetters: cappedForEachTenant,
    }),
    volume: z.object({ delivered: z.int(), failedAttempts: z.int() }).meta({ description: "In the last 24 hours." }),
  })
  .meta({ id: "TenantSummary" });

export const platformWebhookQuery = sortedPageQuery.extend({
  health: choice(["failing"])
    .optional()
    .meta({ description: "Only those whose last attempt failed, the latest to begin failing first." }),
});

const cappedForEachWebhook = z.int().meta({ description: `Counted up to ${HEALTH_COUNT_CAP}.` });

export const platformWebhookSchema = z
  .object({
    id: idOf("webhook"),
    tenant: tenantReference,
    code: z.string(),
    status: z.enum(["ENABLED", "PAUSED", "DISABLED"]),
    health: z.object({
      state: z.enum(["healthy", "failing", "unused"]),
      failingSince: timestamp.nullable(),
      lastSuccessAt: timestamp.nullable(),
      lastFailureAt: timestamp.nullable(),
      lastError: z.string().nullable(),
      waiting: cappedForEachWebhook,
      deadLetters: cappedForEachWebhook,
    }),
  })
  .meta({ id: "PlatformWebhook" });

const platformResultSchema = searchResultSchema
  .extend({ kind: z.enum(["tenant", ...SEARCHED_KINDS]), tenant: tenantReference })
  .meta({ id: "PlatformSearchResult" });

export const platformResultsSchema = z.object({
  data: z.array(platformResultSchema),
  hasMore: z.boolean().meta({ description: "Whether more events or tenants match than are given." }),
});

export type TenantReference = z.output<typeof tenantReference>;
export type Overview = z.output<typeof overviewSchema>;
export type TenantSummaryQuery = z.output<typeof tenantSummaryQuery>;
export type TenantSummary = z.output<typeof tenantSummarySchema>;
export type PlatformWebhookQuery = z.output<typeof platformWebhookQuery>;
export type PlatformWebhook = z.output<typeof platformWebhookSchema>;
export type PlatformResult = z.output<typeof platformResultSchema>;
export type PlatformResults = z.output<typeof platformResultsSchema>;
