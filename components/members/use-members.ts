import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";

export type Member = Schemas["Member"];

export function useMembers(): UseQueryResult<{ data: Member[] }> {
  return useTenantQuery(["members"], (api) => allPages((query) => api.GET("/members", { params: { query } })));
}
