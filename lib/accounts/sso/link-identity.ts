import type { PublicContext } from "@/lib/accounts/access/context";
import { audit, type Author } from "@/lib/accounts/audit/audit";
import { userAsAuthor, userAsTarget, type Account } from "@/lib/accounts/users/find-account";
import { removePassword } from "@/lib/accounts/users/set-password";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { conflict } from "@/lib/foundation/errors";

/** Who somebody is at a provider, for good. */
export interface Identity {
  issuer: string;
  subject: string;
}

/**
 * An inviter may have made the account and passed its password on, so that password ends here, with every session.
 * No invitation made the operator's, and it is their way in while the provider is down. The account must be locked.
 */
export async function linkIdentity(
  tx: Transaction,
  ctx: PublicContext,
  account: Account,
  { issuer, subject }: Identity,
): Promise<void> {
  const author = userAsAuthor(account, ctx.address);
  await tx.ssoIdentity.create({ data: { userId: account.id, issuer, subject } });
  await audit(tx, author, "user.sso_linked", userAsTarget(account), { issuer, subject });
  if (account.passwordHash !== null && !account.isOperator) await removePassword(tx, { ...ctx, ...author }, account);
}

/** Ends the sessions of the account, which must be locked. Its next single sign-on is matched by e-mail again. */
export async function unlinkIdentity(tx: Transaction, author: Author, account: Account): Promise<void> {
  if (!account.identity) throw conflict("not_linked", `${account.email} isn't linked to single sign-on.`);
  const { userId, issuer, subject } = account.identity;
  await tx.ssoIdentity.delete({ where: { userId } });
  await tx.consoleSession.deleteMany({ where: { userId } });
  await audit(tx, author, "user.sso_unlinked", userAsTarget(account), { issuer, subject });
}
