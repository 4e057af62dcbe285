import type { PublicContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { spendCode } from "@/lib/accounts/second-factor/codes";
import { findAccount, lockAccount, userAsAuthor, userAsTarget, type Account } from "@/lib/accounts/users/find-account";
import { forgiveCodeGuess, forgiveGuess, mayGuess, mayGuessCode } from "@/lib/accounts/users/guess-limit";
import { passwordMatches } from "@/lib/accounts/users/passwords";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { openSession } from "./open-session";
import type { SignInRefusal } from "./refusals";

export type SignInResult = { sessionToken: string } | { refusal: SignInRefusal };

/** The account, or why not. An address that has none is counted, and takes as long. */
export async function checkPassword(
  ctx: PublicContext,
  email: string,
  password: string,
): Promise<Account | SignInRefusal> {
  if (!(await mayGuess(ctx, email))) return "rate_limited";
  const account = email.includes("\0") ? null : await findAccount(ctx.db, { email });
  if (!(await passwordMatches(account?.passwordHash, password)) || !account) return "invalid_credentials";
  await forgiveGuess(ctx, email);
  return account;
}

/**
 * The last step of every way in but a linked identity: takes the account's code, if it has a second factor, and calls
 * `open`. A change to the account that commits meanwhile must not be outlived by a session on what it replaced.
 */
export async function finishSignIn(
  ctx: PublicContext,
  checked: Account,
  code: string,
  open: (tx: Transaction, account: Account) => Promise<SignInResult>,
): Promise<SignInResult> {
  const { id, email, passwordHash, secondFactor } = checked;
  if (secondFactor) {
    if (code.trim() === "") return { refusal: "code_required" };
    if (!(await mayGuessCode(ctx, email))) return { refusal: "codes_limited" };
    if (!(await spendCode(ctx, checked, secondFactor, code))) {
      // Whoever gave it has the password or a link. The limit on guesses bounds these entries.
      await audit(ctx.db, userAsAuthor(checked, ctx.address), "user.wrong_code_given", userAsTarget(checked));
      return { refusal: "invalid_code" };
    }
    await forgiveCodeGuess(ctx, email);
  }
  return ctx.db.$transaction(async (tx) => {
    const account = await lockAccount(tx, id);
    const isUnchanged = account.passwordHash === passwordHash && account.secondFactor?.id === secondFactor?.id;
    return isUnchanged ? open(tx, account) : { refusal: "invalid_credentials" };
  });
}

export async function signIn(ctx: PublicContext, email: string, password: string, code = ""): Promise<SignInResult> {
  if (!ctx.settings.passwords) return { refusal: "passwords_off" };
  const account = await checkPassword(ctx, email.trim().toLowerCase(), password);
  if (typeof account === "string") return { refusal: account };
  return finishSignIn(ctx, account, code, async (tx) => ({
    sessionToken: await openSession(tx, account.id, "password"),
  }));
}
