import type { ActorContext, PublicContext, UserActor } from "@/lib/accounts/access/context";
import { audit, type Author } from "@/lib/accounts/audit/audit";
import type { User } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import { invalid } from "@/lib/foundation/errors";
import type { Services } from "@/lib/runtime/services";
import { endResetLink } from "./create-reset-link";
import { findAccount, lockAccount, userAsAuthor, userAsTarget, type Account } from "./find-account";
import { forgetGuesses, forgiveGuess, mayGuess, tooManyTries } from "./guess-limit";
import { hashPassword, passwordMatches, requirePasswords } from "./passwords";
import { linkGone } from "./user-schemas";

/** Ends every session of the account, which must be locked, and its reset link. */
async function storePassword(
  tx: Transaction,
  services: Services,
  { id: userId, email }: User,
  passwordHash: string | null,
): Promise<void> {
  await endResetLink(tx, services, userId);
  await tx.user.update({ where: { id: userId }, data: { passwordHash } });
  await forgetGuesses(tx, email);
  await tx.consoleSession.deleteMany({ where: { userId } });
}

/** The account that a live reset link is for. */
export async function openResetLink({ db, settings }: Services, token: string): Promise<User> {
  requirePasswords(settings);
  const live = { tokenHash: hashToken(token), expiresAt: { gt: new Date() } };
  const user = await db.user.findFirst({ where: { resets: { some: live } } });
  if (!user) throw linkGone();
  return user;
}

/** Answers with the address to sign in with. A second factor stays. */
export async function resetPassword(ctx: PublicContext, token: string, password: string): Promise<string> {
  const { id } = await openResetLink(ctx, token);
  const passwordHash = await hashPassword(password);
  return ctx.db.$transaction(async (tx) => {
    const account = await lockAccount(tx, id);
    if ((await tx.passwordReset.deleteMany({ where: { tokenHash: hashToken(token) } })).count === 0) throw linkGone();
    await storePassword(tx, ctx, account, passwordHash);
    await audit(tx, userAsAuthor(account, ctx.address), "user.password_reset", userAsTarget(account));
    return account.email;
  });
}

/** Runs a change that needs one's own password, with the account locked and that password still its own. */
export async function withCurrentPassword<Result>(
  ctx: ActorContext<UserActor>,
  currentPassword: string,
  change: (tx: Transaction, account: Account) => Promise<Result>,
): Promise<Result> {
  requirePasswords(ctx.settings);
  const { userId, email } = ctx.actor;
  const wrong = invalid({ currentPassword: "This isn't your current password." });
  if (!(await mayGuess(ctx, email))) throw tooManyTries();
  const checked = (await findAccount(ctx.db, { id: userId }))?.passwordHash;
  if (!(await passwordMatches(checked, currentPassword))) throw wrong;
  await forgiveGuess(ctx, email);
  return ctx.db.$transaction(async (tx) => {
    const account = await lockAccount(tx, userId);
    const isSignedIn = (await tx.consoleSession.count({ where: { id: ctx.actor.sessionId } })) > 0;
    if (account.passwordHash !== checked || !isSignedIn) throw wrong;
    return change(tx, account);
  });
}

export function changePassword(ctx: ActorContext<UserActor>, currentPassword: string, password: string): Promise<void> {
  return withCurrentPassword(ctx, currentPassword, async (tx, account) => {
    await storePassword(tx, ctx, account, await hashPassword(password));
    await audit(tx, ctx, "user.password_changed", userAsTarget(account));
  });
}

/** The second factor goes with it. The account must be locked. */
export async function removePassword(tx: Transaction, ctx: Services & Author, account: Account): Promise<void> {
  await storePassword(tx, ctx, account, null);
  await tx.secondFactor.deleteMany({ where: { userId: account.id } });
  await audit(tx, ctx, "user.password_removed", userAsTarget(account));
}
