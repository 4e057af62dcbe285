import { audit, type Author } from "@/lib/accounts/audit/audit";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { AppError, conflict } from "@/lib/foundation/errors";
import { cancelMail } from "@/lib/foundation/mail/queue-mail";
import { email as emailField } from "@/lib/foundation/schemas/fields";
import type { Services } from "@/lib/runtime/services";
import { endResetLink } from "./create-reset-link";
import { userAsTarget, type Account } from "./find-account";

/** Answers with the address as it is stored. The account must be locked. */
export async function changeEmail(
  tx: Transaction,
  ctx: Services & Author,
  account: Account,
  typed: string,
): Promise<string> {
  const email = emailField.safeParse(typed).data;
  if (!email) throw new AppError("invalid", `${typed} isn't an e-mail address.`);
  if ((await tx.user.count({ where: { email } })) > 0) throw conflict("account_exists", `${email} has an account.`);
  const { id } = account;
  await tx.user.update({ where: { id }, data: { email } });
  // The old mailbox may be somebody else's now.
  await endResetLink(tx, ctx, id);
  const needless = { email, tenant: { members: { some: { userId: id } } } };
  for (const invitation of await tx.invitation.findMany({ where: needless })) await cancelMail(tx, ctx, invitation.id);
  await tx.invitation.deleteMany({ where: needless });
  await audit(tx, ctx, "user.email_changed", userAsTarget(account), { email });
  return email;
}
