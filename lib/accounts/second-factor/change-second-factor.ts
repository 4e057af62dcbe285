import type { ActorContext, UserActor } from "@/lib/accounts/access/context";
import { audit, type Author } from "@/lib/accounts/audit/audit";
import { lockAccount, userAsTarget, type Account } from "@/lib/accounts/users/find-account";
import { forgetCodeGuesses } from "@/lib/accounts/users/guess-limit";
import { withCurrentPassword } from "@/lib/accounts/users/set-password";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { conflict, invalid } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { newRecoveryCodes, sealNewSecret, stepOf, totpOf } from "./codes";
import type { Enrolment, RecoveryCodes } from "./second-factor-schemas";

const ALREADY_ON = conflict(
  "second_factor_on",
  "Your second factor is on already. If you lack its recovery codes, make new ones in the settings.",
);

function requireSecondFactor({ email, secondFactor }: Account): void {
  if (!secondFactor) throw conflict("no_second_factor", `${email} has no second factor.`);
}

/** A session that starts again, as after a reload, gets the secret that its app may have scanned. No other does. */
export function startEnrolment(ctx: ActorContext<UserActor>, currentPassword: string): Promise<Enrolment> {
  const { userId, sessionId: enrollingSessionId } = ctx.actor;
  return withCurrentPassword(ctx, currentPassword, async (tx, account) => {
    if (account.secondFactor) throw ALREADY_ON;
    let factor = await tx.secondFactor.findUnique({ where: { enrollingSessionId } });
    if (!factor) {
      await tx.secondFactor.deleteMany({ where: { userId } });
      const id = newId();
      const sealedSecret = sealNewSecret(ctx.keyring, id);
      factor = await tx.secondFactor.create({ data: { id, userId, enrollingSessionId, sealedSecret } });
    }
    const totp = totpOf(ctx.keyring, factor, account.email);
    return { key: totp.secret.base32, uri: totp.toString() };
  });
}

/** Turns the factor on, and ends the account's other sessions. */
export function confirmEnrolment(ctx: ActorContext<UserActor>, code: string): Promise<RecoveryCodes> {
  const { userId, sessionId } = ctx.actor;
  return ctx.db.$transaction(async (tx) => {
    const account = await lockAccount(tx, userId);
    if (account.secondFactor) throw ALREADY_ON;
    const factor = await tx.secondFactor.findUnique({ where: { enrollingSessionId: sessionId } });
    if (!factor) throw conflict("not_enrolling", "This set-up was ended, or begun anew elsewhere. Start again.");
    const lastStep = stepOf(ctx.keyring, factor, code);
    if (lastStep === null)
      throw invalid({ code: "This isn't the code that the app should show now. Check its clock." });
    const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes();
    await tx.secondFactor.update({
      where: { userId },
      data: { enrollingSessionId: null, lastStep, recoveryCodeHashes },
    });
    await tx.consoleSession.deleteMany({ where: { userId, id: { not: sessionId } } });
    await forgetCodeGuesses(tx, account.email);
    await audit(tx, ctx, "user.second_factor_added", userAsTarget(account));
    return { recoveryCodes };
  });
}

/** It asks for no code: somebody who has lost the app, and then this reply, would have none left to give. */
export function renewRecoveryCodes(ctx: ActorContext<UserActor>, currentPassword: string): Promise<RecoveryCodes> {
  return withCurrentPassword(ctx, currentPassword, async (tx, account) => {
    requireSecondFactor(account);
    const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes();
    await tx.secondFactor.update({ where: { userId: account.id }, data: { recoveryCodeHashes } });
    await audit(tx, ctx, "user.recovery_codes_renewed", userAsTarget(account));
    return { recoveryCodes };
  });
}

/** Ends the sessions of the account, which must be locked, but for the one that asks. */
export async function removeSecondFactor(tx: Transaction, author: Author, account: Account): Promise<void> {
  requireSecondFactor(account);
  const userId = account.id;
  const others = author.actor.kind === "user" ? { not: author.actor.sessionId } : undefined;
  await tx.secondFactor.delete({ where: { userId } });
  await tx.consoleSession.deleteMany({ where: { userId, id: others } });
  await audit(tx, author, "user.second_factor_removed", userAsTarget(account));
}
