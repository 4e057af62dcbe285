import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";

export type ApiKey = Schemas["ApiKey"];

/** Has no data for a portal whose link doesn't allow keys. */
export function useApiKeys(): UseQueryResult<{ data: ApiKey[] }> {
  return useTenantQuery(["api-keys"], (api) => allPages((query) => api.GET("/api-keys", { params: { query } })), {
    enabled: useTenant().can("api-keys"),
  });
}
