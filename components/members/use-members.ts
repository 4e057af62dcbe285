import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import type { Role } from "@/lib/accounts/access/permissions";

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

export const ROLE_WORDS: Record<Role, { label: string; meaning: string }> = {
  OWNER: { label: "Owner", meaning: "Can do everything, and decides who else is an owner." },
  ADMIN: { label: "Admin", meaning: "Can do everything except add, change or remove owners." },
  VIEWER: { label: "Viewer", meaning: "Can read configuration and history. Never sees a secret and changes nothing." },
};

export const LAST_OWNER = "A tenant keeps its last owner. Make somebody else an owner first.";
export const OWNERS_ONLY = "Only an owner can add, change or remove owners.";

export function isLastOwner(member: Member, members: readonly Member[]): boolean {
  return member.role === "OWNER" && !members.some(({ id, role }) => role === "OWNER" && id !== member.id);
}
