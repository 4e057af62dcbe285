import type { ActorContext, PublicContext, UserActor } from "@/lib/accounts/access/context";
import { TENANT_SUSPENDED } from "@/lib/accounts/access/enter-tenant";
import { audit } from "@/lib/accounts/audit/audit";
import type { TenantView } from "@/lib/accounts/tenants/tenant-schemas";
import { toTenantView } from "@/lib/accounts/tenants/view-tenants";
import { forgetGuesses } from "@/lib/accounts/users/guess-limit";
import { hashPassword, requirePasswords } from "@/lib/accounts/users/passwords";
import { linkGone } from "@/lib/accounts/users/user-schemas";
import type { Invitation, Tenant, User } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import { conflict, forbidden } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { cancelMail } from "@/lib/foundation/mail/queue-mail";
import { changeMembers, memberAsTarget } from "./change-members";
import type { JoinInput, OpenedInvitation } from "./member-schemas";

type LiveInvitation = Invitation & { tenant: Tenant };

async function findInvitation({ db }: PublicContext, token: string): Promise<LiveInvitation> {
  const invitation = await db.invitation.findFirst({
    where: { tokenHash: hashToken(token), expiresAt: { gt: new Date() } },
    include: { tenant: true },
  });
  if (!invitation) throw linkGone();
  return invitation;
}

function accept(
  ctx: PublicContext,
  { id, email, role, tenant }: LiveInvitation,
  account: (tx: Transaction) => Promise<string>,
): Promise<TenantView> {
  if (tenant.status !== "ACTIVE") throw TENANT_SUSPENDED;
  return changeMembers(ctx.db, tenant.id, async (tx) => {
    if ((await tx.invitation.deleteMany({ where: { id } })).count === 0) throw linkGone();
    await cancelMail(tx, ctx, id);
    const userId = await account(tx);
    const member = await tx.member.create({ data: { id: newId(), tenantId: tenant.id, userId, role } });
    const author = { actor: { kind: "account", userId, email }, address: ctx.address, tenant } as const;
    await audit(tx, author, "member.joined", memberAsTarget({ id: member.id, email }), { role });
    return toTenantView(ctx, tenant);
  });
}

export async function openInvitation(ctx: PublicContext, token: string): Promise<OpenedInvitation> {
  const { email, role, tenant } = await findInvitation(ctx, token);
  return { email, role, tenantName: tenant.name, hasAccount: (await ctx.db.user.count({ where: { email } })) > 0 };
}

export async function acceptInvitation(ctx: ActorContext<UserActor>, token: string): Promise<TenantView> {
  const invitation = await findInvitation(ctx, token);
  if (invitation.email !== ctx.actor.email)
    throw forbidden(`This invitation is for ${invitation.email}. Sign in as that person.`);
  return accept(ctx, invitation, () => Promise.resolve(ctx.actor.userId));
}

/** Whoever invited has seen the link too, so it must never set the password of an account that exists. */
export async function joinWithNewAccount(
  ctx: PublicContext,
  { token, name, password }: JoinInput,
): Promise<TenantView> {
  requirePasswords(ctx.settings);
  const invitation = await findInvitation(ctx, token);
  const user = { id: newId(), email: invitation.email, name, passwordHash: await hashPassword(password) };
  return accept(ctx, invitation, async (tx) => {
    const { count } = await tx.user.createMany({ data: user, skipDuplicates: true });
    if (count === 0)
      throw conflict("account_exists", `${user.email} has an account. Sign in, then open the link again.`);
    await forgetGuesses(tx, user.email);
    return user.id;
  });
}

/**
 * For an address that a provider vouches for, which proves more than a link does. It makes the account, with no password,
 * if that is missing. Answers with its id, or with nothing if the address isn't invited.
 */
export async function acceptAllInvitations(
  ctx: PublicContext,
  { id, email, name }: Pick<User, "id" | "email" | "name">,
): Promise<string | undefined> {
  const invitations = await ctx.db.invitation.findMany({
    where: { email, expiresAt: { gt: new Date() }, tenant: { status: "ACTIVE" } },
    include: { tenant: true },
  });
  const account = async (tx: Transaction): Promise<string> =>
    (await tx.user.upsert({ where: { id }, create: { id, email, name }, update: {} })).id;
  for (const invitation of invitations) await accept(ctx, invitation, account);
  return invitations.length > 0 ? id : undefined;
}
