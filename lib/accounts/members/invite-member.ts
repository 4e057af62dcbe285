import type { TenantContext, UserActor } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { hashToken, newToken } from "@/lib/foundation/encryption/tokens";
import { conflict, notFound } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { canMail, queueMail } from "@/lib/foundation/mail/queue-mail";
import { changeMembers, guardOwners, withdraw } from "./change-members";
import type { InviteInput, NewInvitation } from "./member-schemas";

const INVITATION_DAYS = 7;

/** Takes the place of an earlier invitation to the same address, and of the one that it `replaces`. */
export function inviteMember(ctx: TenantContext, { email, role, replaces }: InviteInput): Promise<NewInvitation> {
  // Only a person with an account has the permission.
  const inviter = ctx.actor as UserActor;
  const { id: tenantId, name: tenantName } = ctx.tenant;
  const token = newToken();
  const url = `${ctx.settings.publicUrl}/invite?token=${token}`;

  return changeMembers(ctx.db, tenantId, async (tx) => {
    await tx.invitation.deleteMany({ where: { tenantId, email, expiresAt: { lte: new Date() } } });
    const earlier = await tx.invitation.findMany({
      where: { tenantId, OR: [{ email }, ...(replaces ? [{ id: replaces }] : [])] },
    });
    guardOwners(ctx, role, ...earlier.map((invitation) => invitation.role));
    // Going on would say that the old link has stopped working, when it may have let somebody in or have a successor.
    if (replaces && !earlier.some(({ id }) => id === replaces)) {
      throw conflict(
        "invitation_gone",
        "That invitation was accepted, withdrawn or replaced meanwhile. Check the members and invitations.",
      );
    }
    if (await tx.member.findFirst({ where: { tenantId, user: { email } } })) {
      throw conflict("already_member", `${email} is a member already.`, { email: "This person is a member already." });
    }
    for (const old of earlier) await withdraw(tx, ctx, old, { reason: `Replaced by a new one to ${email}.` });
    const expiresAt = new Date(Date.now() + INVITATION_DAYS * 86_400_000);
    const invitation = await tx.invitation.create({
      data: { id: newId(), tenantId, email, role, tokenHash: hashToken(token), invitedBy: inviter.userId, expiresAt },
    });
    await audit(tx, ctx, "invitation.created", { kind: "invitation", id: invitation.id, name: email }, { role });
    const text =
      `${inviter.email} has invited you to ${tenantName} on Hookwright, with the role ${role.toLowerCase()}.\n\n` +
      `${url}\n\nThe link works once, for ${INVITATION_DAYS} days. If you didn't expect it, ignore this e-mail.\n`;
    await queueMail(tx, ctx, [
      { id: invitation.id, tenantId, to: email, subject: `Join ${tenantName} on Hookwright`, text },
    ]);
    return { ...invitation, url, mailed: canMail(ctx), mailFailure: null };
  });
}

export function withdrawInvitation(ctx: TenantContext, id: string): Promise<void> {
  return changeMembers(ctx.db, ctx.tenant.id, async (tx) => {
    const invitation = await tx.invitation.findFirst({ where: { id, tenantId: ctx.tenant.id } });
    if (!invitation) throw notFound("invitation");
    guardOwners(ctx, invitation.role);
    await withdraw(tx, ctx, invitation);
  });
}
