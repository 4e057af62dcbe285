import type { PublicContext, TenantContext, UserActor } from "@/lib/accounts/access/context";
import type { Role } from "@/lib/accounts/access/permissions";
import { acceptInvitation, joinWithNewAccount } from "@/lib/accounts/members/accept-invitation";
import { inviteMember } from "@/lib/accounts/members/invite-member";

interface Person {
  name: string;
  email: string;
  role: Role;
}

export const OPERATOR = { name: "Ada Example", email: "owner@example.com" };
export const ADMIN: Person = { name: "Grace Example", email: "admin@example.com", role: "ADMIN" };
export const VIEWER: Person = { name: "Linus Example", email: "viewer@example.com", role: "VIEWER" };

/** Someone who has an account, as the author of the changes that follow. */
export async function actorFor({ db }: PublicContext, email: string): Promise<UserActor> {
  const { id, name, isOperator } = await db.user.findUniqueOrThrow({ where: { email } });
  return { kind: "user", sessionId: "", userId: id, email, name, isOperator, mustEnrol: false };
}

/** Invites a person, who accepts. */
export async function addMember(ctx: TenantContext, { name, email, role }: Person, password: string): Promise<void> {
  const { url } = await inviteMember(ctx, { email, role });
  const token = new URL(url).searchParams.get("token") ?? "";
  if ((await ctx.db.user.count({ where: { email } })) === 0) await joinWithNewAccount(ctx, { token, name, password });
  else await acceptInvitation({ ...ctx, actor: await actorFor(ctx, email) }, token);
}
