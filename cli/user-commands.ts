import type { Command } from "commander";
import { audit, COMMAND_LINE } from "@/lib/accounts/audit/audit";
import { removeSecondFactor } from "@/lib/accounts/second-factor/change-second-factor";
import { createSignInLink } from "@/lib/accounts/sessions/sign-in-links";
import { unlinkIdentity } from "@/lib/accounts/sso/link-identity";
import { changeEmail as changeEmailOf } from "@/lib/accounts/users/change-email";
import { lockAccount, lockNamedAccount, userAsTarget, type Account } from "@/lib/accounts/users/find-account";
import { removePassword as removePasswordOf } from "@/lib/accounts/users/set-password";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { conflict } from "@/lib/foundation/errors";
import type { Services } from "@/lib/runtime/services";
import { printResult } from "./one-off-commands";

function changeAccount(
  email: string,
  change: (tx: Transaction, account: Account, services: Services) => Promise<string>,
): Promise<void> {
  return printResult((services) =>
    services.db.$transaction(async (tx) => change(tx, await lockNamedAccount(tx, email), services)),
  );
}

export function printSignInLink(email: string): Promise<void> {
  return changeAccount(email, async (tx, account, services) => {
    await audit(tx, COMMAND_LINE, "user.sign_in_link_created", userAsTarget(account));
    return createSignInLink(tx, services, account.id);
  });
}

export function resetSecondFactor(email: string): Promise<void> {
  return changeAccount(email, async (tx, account) => {
    await removeSecondFactor(tx, COMMAND_LINE, account);
    return `${account.email} has no second factor now, and is signed out.`;
  });
}

export function changeEmail(email: string, newEmail: string): Promise<void> {
  return changeAccount(email, async (tx, account, services) => {
    const stored = await changeEmailOf(tx, { ...services, ...COMMAND_LINE }, account, newEmail);
    return `${account.email} is now ${stored}.`;
  });
}

export function removePassword(email: string): Promise<void> {
  return changeAccount(email, async (tx, account, services) => {
    if (account.passwordHash === null) throw conflict("no_password", `${account.email} has no password.`);
    await removePasswordOf(tx, { ...services, ...COMMAND_LINE }, account);
    return `${account.email} has no password or second factor now, and is signed out.`;
  });
}

export function unlink(email: string | undefined, { all }: { all?: boolean }, command: Command): Promise<void> {
  if (!email === !all) command.error("error: say whom to unlink: either an e-mail address or --all");
  if (email) {
    return changeAccount(email, async (tx, account) => {
      await unlinkIdentity(tx, COMMAND_LINE, account);
      return `${account.email} is unlinked and signed out. Their next single sign-on is matched by e-mail.`;
    });
  }
  return printResult(async ({ db }) => {
    const identities = await db.ssoIdentity.findMany();
    for (const { userId } of identities) {
      await db.$transaction(async (tx) => unlinkIdentity(tx, COMMAND_LINE, await lockAccount(tx, userId)));
    }
    return `Accounts unlinked and signed out: ${identities.length}.`;
  });
}
