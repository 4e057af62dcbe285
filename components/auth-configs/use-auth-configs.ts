import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";

export type AuthConfig = Schemas["AuthConfig"];

export function useAuthConfigs(): UseQueryResult<{ data: AuthConfig[] }> {
  return useTenantQuery(["auth-configs"], (api) =>
    allPages((query) => api.GET("/auth-configs", { params: { query } })),
  );
}
