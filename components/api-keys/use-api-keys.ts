import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";

export type ApiKey = Schemas["ApiKey"];

export function useApiKeys(): UseQueryResult<{ data: ApiKey[] }> {
  return useTenantQuery(["api-keys"], (api) => allPages((query) => api.GET("/api-keys", { params: { query } })));
}
