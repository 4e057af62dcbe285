import type { ActorContext, PublicContext, UserActor } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import type { Transaction } from "@/lib/db/prisma";
import { hashToken } from "@/lib/encryption/tokens";
import { invalid } from "@/lib/errors/app-error";
import { forgiveGuess, mayGuess, tooManyTries } from "@/lib/sessions/guess-limit";
import { linkGone } from "./link-gone";
import { hashPassword, passwordMatches } from "./passwords";

/** Ends every session of the account and every reset link to it. Answers with the address to sign in with. */
async function storePassword(
  tx: Transaction,
  address: string,
  userId: string,
  passwordHash: string,
  how: "changed" | "reset",
): Promise<string> {
  const { email } = await tx.user.update({ where: { id: userId }, data: { passwordHash } });
  await tx.passwordReset.deleteMany({ where: { userId } });
  await tx.consoleSession.deleteMany({ where: { userId } });
  const author = { actor: { kind: "account", userId, email }, address } as const;
  await audit(tx, author, `user.password_${how}`, { kind: "user", id: userId, name: email });
  return email;
}

export async function resetPassword({ db, address }: PublicContext, token: string, password: string): Promise<string> {
  const live = { tokenHash: hashToken(token), expiresAt: { gt: new Date() } };
  const link = await db.passwordReset.findFirst({ where: live });
  if (!link) throw linkGone();
  const passwordHash = await hashPassword(password);
  return db.$transaction(async (tx) => {
    if ((await tx.passwordReset.deleteMany({ where: live })).count === 0) throw linkGone();
    return storePassword(tx, address, link.userId, passwordHash, "reset");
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
  await ctx.db.$transaction((tx) => storePassword(tx, ctx.address, userId, passwordHash, "changed"));
}
