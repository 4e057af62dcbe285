import type { ActorContext, TenantContext, UserActor } from "@/lib/accounts/access/context";
import { requirePermission } from "@/lib/accounts/access/enter-tenant";
import type { Role } from "@/lib/accounts/access/permissions";
import { audit, type AuditTarget, type Author } from "@/lib/accounts/audit/audit";
import type { Invitation } from "@/lib/foundation/db/generated/client";
import { advisoryLock, type Database, type Transaction } from "@/lib/foundation/db/prisma";
import { conflict } from "@/lib/foundation/errors";
import { cancelMail } from "@/lib/foundation/mail/queue-mail";
import { refuseUnseenChanges } from "@/lib/foundation/schemas/revisions";
import type { Services } from "@/lib/runtime/services";
import { findMember, type FoundMember } from "./find-members";
import type { ChangedMember, RoleInput } from "./member-schemas";

/** Changes to one tenant's people take turns, so that two owners can't both be the other one. */
export function changeMembers<Result>(
  db: Database,
  tenantId: string,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(async (tx) => {
    await advisoryLock(tx, `members:${tenantId}`);
    return change(tx);
  });
}

export function guardOwners(ctx: TenantContext, ...roles: (Role | undefined)[]): void {
  if (roles.includes("OWNER")) requirePermission(ctx, "owners");
}

export function memberAsTarget({ id, email }: { id: string; email: string }): AuditTarget {
  return { kind: "member", id, name: email };
}

/** Ends the link, and the e-mail with it if that still waits. */
export async function withdraw(
  tx: Transaction,
  ctx: Services & Author,
  { id, email }: Invitation,
  details: Record<string, string> = {},
): Promise<void> {
  await tx.invitation.deleteMany({ where: { id } });
  await cancelMail(tx, ctx, id);
  await audit(tx, ctx, "invitation.withdrawn", { kind: "invitation", id, name: email }, details);
}

/** `role` is what the member keeps, if anything. Answers with the addresses whose invitations that withdraws. */
async function stepDown(
  tx: Transaction,
  ctx: Services & Author,
  { tenantId, userId, email, role: before }: FoundMember,
  role: Role | null,
): Promise<string[]> {
  if (role === "OWNER") return [];
  if (before === "OWNER" && (await tx.member.count({ where: { tenantId, role: "OWNER" } })) === 1) {
    throw conflict("last_owner", "This is the tenant's last owner. Make somebody else an owner first.");
  }
  // They have seen the links that they made, and could use one to come back with the rights that they just lost.
  const invitations = await tx.invitation.findMany({
    where: { tenantId, invitedBy: userId, role: role === "ADMIN" ? "OWNER" : undefined, expiresAt: { gt: new Date() } },
  });
  const details = { invitedBy: email, reason: "The inviter may no longer make it." };
  for (const invitation of invitations) await withdraw(tx, ctx, invitation, details);
  return invitations.map((invitation) => invitation.email);
}

export function changeRole(ctx: TenantContext, id: string, { role, revision }: RoleInput): Promise<ChangedMember> {
  return changeMembers(ctx.db, ctx.tenant.id, async (tx) => {
    const member = await findMember(tx, { tenantId: ctx.tenant.id, id });
    guardOwners(ctx, member.role, role);
    if (role === member.role) return { ...member, withdrawnInvitations: [] };
    refuseUnseenChanges(revision, { role: member.role }, ["role"]);
    const withdrawnInvitations = await stepDown(tx, ctx, member, role);
    await tx.member.update({ where: { id }, data: { role } });
    await audit(tx, ctx, "member.role_changed", memberAsTarget(member), { from: member.role, to: role });
    return { ...(await findMember(tx, { tenantId: ctx.tenant.id, id })), withdrawnInvitations };
  });
}

/** Also signs the person out everywhere. */
export function removeMember(ctx: TenantContext, id: string): Promise<void> {
  return changeMembers(ctx.db, ctx.tenant.id, async (tx) => {
    const member = await findMember(tx, { tenantId: ctx.tenant.id, id });
    guardOwners(ctx, member.role);
    await stepDown(tx, ctx, member, null);
    await tx.member.delete({ where: { id } });
    await tx.consoleSession.deleteMany({ where: { userId: member.userId } });
    await audit(tx, ctx, "member.removed", memberAsTarget(member));
  });
}

export function leaveTenant(ctx: ActorContext<UserActor>, tenantId: string): Promise<void> {
  return changeMembers(ctx.db, tenantId, async (tx) => {
    const member = await findMember(tx, { tenantId, userId: ctx.actor.userId });
    const author = { ...ctx, tenant: { id: tenantId } };
    await stepDown(tx, author, member, null);
    await tx.member.delete({ where: { id: member.id } });
    await audit(tx, author, "member.left", memberAsTarget(member));
  });
}
