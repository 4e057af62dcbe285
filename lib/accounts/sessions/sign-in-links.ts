import type { PublicContext } from "@/lib/accounts/access/context";
import { linkIdentity, type Identity } from "@/lib/accounts/sso/link-identity";
import { findAccount } from "@/lib/accounts/users/find-account";
import { linkGone } from "@/lib/accounts/users/user-schemas";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { hashToken, newToken } from "@/lib/foundation/encryption/tokens";
import type { Services } from "@/lib/runtime/services";
import { openSession } from "./open-session";
import { checkPassword, finishSignIn, type SignInResult } from "./sign-in";

const LINK_LIFE_MS = 15 * 60 * 1000;

function live(token: string): Prisma.SignInLinkWhereInput {
  return { tokenHash: hashToken(token), expiresAt: { gt: new Date() } };
}

/**
 * Without an identity the link stands in for the password. With one it asks for the password, and then links the two.
 * It asks for any second factor either way. An account has one link at a time.
 */
export async function createSignInLink(
  tx: Transaction,
  { settings }: Services,
  userId: string,
  identity?: Identity,
): Promise<string> {
  const token = newToken();
  const link = {
    tokenHash: hashToken(token),
    issuer: identity?.issuer ?? null,
    subject: identity?.subject ?? null,
    expiresAt: new Date(Date.now() + LINK_LIFE_MS),
  };
  await tx.signInLink.upsert({ where: { userId }, create: { userId, ...link }, update: link });
  return `${settings.publicUrl}/sign-in/link?token=${token}`;
}

export async function openSignInLink(
  { db }: Services,
  token: string,
): Promise<{ email: string; linksIdentity: boolean; keepsPassword: boolean }> {
  const link = await db.signInLink.findFirst({ where: live(token), include: { user: true } });
  if (!link) throw linkGone();
  const linksIdentity = link.issuer !== null;
  return { email: link.user.email, linksIdentity, keepsPassword: !linksIdentity || link.user.isOperator };
}

/** Works while passwords are off, too. */
export async function signInByLink(
  ctx: PublicContext,
  token: string,
  password: string,
  code: string,
): Promise<SignInResult> {
  const link = await ctx.db.signInLink.findFirst({ where: live(token), include: { user: true } });
  if (!link) return { refusal: "link_gone" };
  const { issuer, subject, user } = link;
  const identity = issuer !== null && subject !== null && { issuer, subject };
  const checked = await (identity ? checkPassword(ctx, user.email, password) : findAccount(ctx.db, { id: user.id }));
  if (checked === null || typeof checked === "string") return { refusal: checked ?? "link_gone" };

  return finishSignIn(ctx, checked, code, async (tx, account) => {
    if ((await tx.signInLink.deleteMany({ where: live(token) })).count === 0) return { refusal: "link_gone" };
    if (identity) await linkIdentity(tx, ctx, account, identity);
    return { sessionToken: await openSession(tx, account.id, identity ? "sso" : "link") };
  });
}
