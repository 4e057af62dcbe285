import type { PublicContext } from "@/lib/accounts/access/context";
import { audit, COMMAND_LINE } from "@/lib/accounts/audit/audit";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { hashToken, newToken } from "@/lib/foundation/encryption/tokens";
import { conflict } from "@/lib/foundation/errors";
import { withDashes } from "@/lib/foundation/ids/ulid";
import { cancelMail, canMail, queueMail } from "@/lib/foundation/mail/queue-mail";
import type { Services } from "@/lib/runtime/services";
import { lockAccount, lockNamedAccount, userAsTarget } from "./find-account";
import { mayAskForReset, tooManyTries } from "./guess-limit";
import { requirePasswords } from "./passwords";

const LINK_LIFE_MS = 60 * 60 * 1000;

/** Each link's mail has an id of its own. Reusing one would let an earlier mail's failure queue a later one twice. */
function mailIdOf(tokenHash: Uint8Array): string {
  return withDashes(Buffer.from(tokenHash).toString("hex", 0, 16));
}

/** An account has one link at a time. */
export async function endResetLink(tx: Transaction, services: Services, userId: string): Promise<void> {
  for (const { tokenHash } of await tx.passwordReset.findMany({ where: { userId } })) {
    await cancelMail(tx, services, mailIdOf(tokenHash));
  }
  await tx.passwordReset.deleteMany({ where: { userId } });
}

/** The account must be locked. */
async function createResetLink(
  tx: Transaction,
  services: Services,
  userId: string,
): Promise<{ url: string; mailId: string }> {
  await endResetLink(tx, services, userId);
  const token = newToken();
  const tokenHash = hashToken(token);
  await tx.passwordReset.create({
    data: { tokenHash, userId, expiresAt: new Date(Date.now() + LINK_LIFE_MS) },
  });
  return { url: `${services.settings.publicUrl}/reset-password?token=${token}`, mailId: mailIdOf(tokenHash) };
}

export async function createResetLinkFromCli(services: Services, typedEmail: string): Promise<string> {
  requirePasswords(services.settings);
  return services.db.$transaction(async (tx) => {
    const user = await lockNamedAccount(tx, typedEmail);
    await audit(tx, COMMAND_LINE, "user.reset_link_created", userAsTarget(user));
    return (await createResetLink(tx, services, user.id)).url;
  });
}

/** Answers the same whether or not the address has an account. */
export async function mailResetLink(ctx: PublicContext, email: string): Promise<void> {
  requirePasswords(ctx.settings);
  if (!canMail(ctx)) {
    throw conflict(
      "mail_unavailable",
      "This installation sends no e-mail. Ask the operator to run `hookwright user reset-password`.",
    );
  }
  if (!(await mayAskForReset(ctx, email))) throw tooManyTries();
  await ctx.db.$transaction(async (tx) => {
    const user = await tx.user.findUnique({ where: { email } });
    if (!user) return;
    // A mailbox must be no way round the provider: it may outlast its owner's login there, or have changed hands.
    if ((await lockAccount(tx, user.id)).passwordHash === null && ctx.settings.oidc) return;
    const { url, mailId } = await createResetLink(tx, ctx, user.id);
    const text =
      `Choose a new password for ${email} here:\n\n${url}\n\n` +
      "The link works once, for an hour, and replaces any earlier one. " +
      "If you didn't ask for it, ignore this e-mail: your password stays as it is.\n";
    const subject = "Reset your Hookwright password";
    await queueMail(tx, ctx, [{ id: mailId, to: email, subject, text, expiresAt: Date.now() + LINK_LIFE_MS }]);
  });
}
