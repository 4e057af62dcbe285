import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";

/** What is known about a signing secret or an auth config's value. Never the value itself. */
export type Secret = Schemas["Secret"];

export type Replacement = "rotate" | "revoke";

export function useSecrets(filter: { kind?: Secret["kind"]; webhookId?: string } = {}): UseQueryResult<{
  data: Secret[];
}> {
  return useTenantQuery(
    ["secrets", filter],
    (api) => allPages((page) => api.GET("/secrets", { params: { query: { ...filter, ...page } } })),
    // During an overlap, a webhook's page follows which secret its receiver accepts.
    { live: ({ data }) => filter.webhookId !== undefined && data.some(({ overlaps }) => overlaps.length > 0) },
  );
}

/** A signing secret's id changes with each rotation. This doesn't. */
export function holderOf({ webhookId, eventTypeId, authConfigId, kind }: Secret): string {
  return webhookId ?? eventTypeId ?? authConfigId ?? kind;
}
