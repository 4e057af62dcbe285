import { z } from "zod";
import { tenantSchema } from "@/lib/accounts/tenants/tenant-schemas";
import { toTenantView } from "@/lib/accounts/tenants/view-tenants";
import { requiredText } from "@/lib/foundation/schemas/fields";
import { listPlatformWebhooks } from "@/lib/reporting/platform/list-platform-webhooks";
import { listTenantSummaries } from "@/lib/reporting/platform/list-tenant-summaries";
import { ensureOwnTenant } from "@/lib/reporting/platform/own-tenant";
import {
  overviewSchema,
  platformResultsSchema,
  platformWebhookQuery,
  platformWebhookSchema,
  tenantSummaryQuery,
  tenantSummarySchema,
} from "@/lib/reporting/platform/platform-schemas";
import { searchPlatform } from "@/lib/reporting/platform/search-platform";
import { sortedPageOf } from "@/lib/reporting/platform/sorted-pages";
import { viewOverview } from "@/lib/reporting/platform/view-overview";
import { statsQuery } from "@/lib/reporting/stats/stats-schemas";
import { route } from "../route";

export const platformRoutes = [
  route({
    name: "getPlatformOverview",
    method: "GET",
    path: "/platform/overview",
    summary: "Read outcomes over time and the totals of all tenants",
    access: "platform",
    query: statsQuery,
    response: overviewSchema,
    handle: (ctx, { query }) => viewOverview(ctx, query),
  }),
  route({
    name: "listTenantSummaries",
    method: "GET",
    path: "/platform/tenants",
    summary: "List, search and sort tenants, with their health and volume",
    description: "Health and volume are as of the overview's `summarizedAt`.",
    access: "platform",
    query: tenantSummaryQuery,
    response: sortedPageOf(tenantSummarySchema),
    handle: (ctx, { query }) => listTenantSummaries(ctx, query),
  }),
  route({
    name: "listPlatformWebhooks",
    method: "GET",
    path: "/platform/webhooks",
    summary: "List the webhooks of all tenants, or those that are failing",
    access: "platform",
    query: platformWebhookQuery,
    response: sortedPageOf(platformWebhookSchema),
    handle: (ctx, { query }) => listPlatformWebhooks(ctx, query),
  }),
  route({
    name: "searchPlatform",
    method: "GET",
    path: "/platform/search",
    summary: "Find an id, tag or idempotency key in any tenant",
    access: "platform",
    query: z.strictObject({ q: requiredText(300) }),
    response: platformResultsSchema,
    handle: (ctx, { query }) => searchPlatform(ctx, query.q),
  }),
  route({
    name: "ensureOwnTenant",
    method: "POST",
    path: "/platform/own-tenant",
    summary: "Get the tenant whose webhooks receive Hookwright's own events of all tenants",
    description: "It is made by the first call. Name it by its `id` in any route, and subscribe to `hookwright.*`.",
    access: "platform",
    response: tenantSchema,
    handle: async (ctx) => toTenantView(ctx, await ensureOwnTenant(ctx)),
  }),
];
