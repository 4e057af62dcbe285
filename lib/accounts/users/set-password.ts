import type { ActorContext, PublicContext, UserActor } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import type { User } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import { invalid } from "@/lib/foundation/errors";
import { endResetLink } from "./create-reset-link";
import { forgetGuesses, forgiveGuess, mayGuess, tooManyTries } from "./guess-limit";
import { hashPassword, passwordMatches } from "./passwords";
import { linkGone } from "./user-schemas";

/** Ends every session of the account and its reset link. Answers with the address to sign in with. */
async function storePassword(
  tx: Transaction,
  ctx: PublicContext,
  userId: string,
  passwordHash: string,
  how: "changed" | "reset",
): Promise<string> {
  await endResetLink(tx, ctx, userId);
  const { email } = await tx.user.update({ where: { id: userId }, data: { passwordHash } });
  await forgetGuesses(tx, email);
  await tx.consoleSession.deleteMany({ where: { userId } });
  const author = { actor: { kind: "account", userId, email }, address: ctx.address } as const;
  await audit(tx, author, `user.password_${how}`, { kind: "user", id: userId, name: email });
  return email;
}

/** The account that a live reset link is for. */
export async function openResetLink(db: Transaction, token: string): Promise<User> {
  const live = { tokenHash: hashToken(token), expiresAt: { gt: new Date() } };
  const user = await db.user.findFirst({ where: { resets: { some: live } } });
  if (!user) throw linkGone();
  return user;
}

export async function resetPassword(ctx: PublicContext, token: string, password: string): Promise<string> {
  const { id: userId } = await openResetLink(ctx.db, token);
  const passwordHash = await hashPassword(password);
  return ctx.db.$transaction(async (tx) => {
    if ((await tx.passwordReset.deleteMany({ where: { tokenHash: hashToken(token) } })).count === 0) throw linkGone();
    return storePassword(tx, ctx, userId, passwordHash, "reset");
  });
}

export async function changePassword(
  ctx: ActorContext<UserActor>,
  currentPassword: string,
  password: string,
): Promise<void> {
  const { userId, email } = ctx.actor;
  if (!(await mayGuess(ctx, email))) throw tooManyTries();
  const user = await ctx.db.user.findUniqueOrThrow({ where: { id: userId } });
  if (!(await passwordMatches(user.passwordHash, currentPassword)))
    throw invalid({ currentPassword: "This isn't your current password." });
  await forgiveGuess(ctx, email);
  const passwordHash = await hashPassword(password);
  await ctx.db.$transaction((tx) => storePassword(tx, ctx, userId, passwordHash, "changed"));
}
