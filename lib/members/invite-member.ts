import type { TenantContext, UserActor } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import { hashToken, newToken } from "@/lib/encryption/tokens";
import { conflict, notFound } from "@/lib/errors/app-error";
import { newId } from "@/lib/ids/ulid";
import { canMail, queueMail } from "@/lib/mail/queue-mail";
import { changeMembers, guardOwners } from "./change-members";
import type { InviteInput, NewInvitation } from "./member-schemas";

const INVITATION_DAYS = 7;

/** A second invitation to the same address takes the place of the first. */
export function inviteMember(ctx: TenantContext, { email, role }: InviteInput): Promise<NewInvitation> {
  // Only a person with an account has the permission.
  const inviter = ctx.actor as UserActor;
  const { id: tenantId, name: tenantName } = ctx.tenant;
  const token = newToken();
  const url = `${ctx.settings.publicUrl}/invite?token=${token}`;

  return changeMembers(ctx.db, tenantId, async (tx) => {
    guardOwners(ctx, role, (await tx.invitation.findFirst({ where: { tenantId, email } }))?.role);
    if (await tx.member.findFirst({ where: { tenantId, user: { email } } })) {
      throw conflict("already_member", `${email} is a member already.`, { email: "This person is a member already." });
    }
    await tx.invitation.deleteMany({ where: { tenantId, email } });
    const expiresAt = new Date(Date.now() + INVITATION_DAYS * 86_400_000);
    const invitation = await tx.invitation.create({
      data: { id: newId(), tenantId, email, role, tokenHash: hashToken(token), invitedBy: inviter.userId, expiresAt },
    });
    await audit(tx, ctx, "invitation.created", { kind: "invitation", id: invitation.id, name: email }, { role });
    const text =
      `${inviter.email} has invited you to ${tenantName} on Hookwright, with the role ${role.toLowerCase()}.\n\n` +
      `${url}\n\nThe link works once, for ${INVITATION_DAYS} days. If you didn't expect it, ignore this e-mail.\n`;
    await queueMail(tx, ctx, [{ to: email, subject: `Join ${tenantName} on Hookwright`, text }]);
    return { ...invitation, url, mailed: canMail(ctx) };
  });
}

export function withdrawInvitation(ctx: TenantContext, id: string): Promise<void> {
  return changeMembers(ctx.db, ctx.tenant.id, async (tx) => {
    const invitation = await tx.invitation.findFirst({ where: { id, tenantId: ctx.tenant.id } });
    if (!invitation) throw notFound("invitation");
    guardOwners(ctx, invitation.role);
    await tx.invitation.delete({ where: { id } });
    await audit(tx, ctx, "invitation.withdrawn", { kind: "invitation", id, name: invitation.email });
  });
}
