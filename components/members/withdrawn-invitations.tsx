import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { ROLE_PERMISSIONS, type Role } from "@/lib/accounts/access/permissions";
import { useInvitations, type Member } from "./use-members";

/** The addresses of the invitations that a member made, and could no longer make with `role`. Null is no role at all. */
function useWithdrawnInvitations(member: Member, role: Role | null): string[] {
  const kept = role ? ROLE_PERMISSIONS[role] : [];
  return (useInvitations().data?.data ?? [])
    .filter(
      ({ invitedBy, role }) => invitedBy === member.userId && !kept.includes(role === "OWNER" ? "owners" : "members"),
    )
    .map(({ email }) => email);
}

export function WithdrawnInvitations({ member, role }: { member: Member; role: Role | null }): ReactNode {
  const addresses = useWithdrawnInvitations(member, role);
  if (addresses.length === 0) return null;
  const what = addresses.length === 1 ? "an open invitation" : `${addresses.length} open invitations`;
  return (
    <Callout tone="warning" title={`This withdraws ${what}`}>
      {member.name} invited {addresses.join(", ")}. Somebody else will have to invite them again.
    </Callout>
  );
}
