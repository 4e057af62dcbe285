import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";

export type Member = Schemas["Member"];
export type Invitation = Schemas["Invitation"];

export function useMembers(): UseQueryResult<{ data: Member[] }> {
  return useTenantQuery(["members"], (api) => allPages((query) => api.GET("/members", { params: { query } })));
}

/** Live, since an invitation's e-mail fails or goes out after the reply. */
export function useInvitations(): UseQueryResult<{ data: Invitation[] }> {
  return useTenantQuery(["invitations"], (api) => allPages((query) => api.GET("/invitations", { params: { query } })), {
    live: true,
    enabled: useTenant().can("members"),
  });
}
