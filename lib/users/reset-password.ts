import type { PublicContext } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import { hashToken } from "@/lib/encryption/tokens";
import { invalid } from "@/lib/errors/app-error";
import { hashPassword } from "./passwords";

const LINK_GONE = { token: "This link was used or has expired. Ask for a new one." };

/** Ends every session of the account, and every other link to it. Answers with the address to sign in with. */
export async function resetPassword({ db, address }: PublicContext, token: string, password: string): Promise<string> {
  const live = { tokenHash: hashToken(token), expiresAt: { gt: new Date() } };
  const link = await db.passwordReset.findFirst({ where: live });
  if (!link) throw invalid(LINK_GONE);
  const { userId } = link;
  const passwordHash = await hashPassword(password);

  return db.$transaction(async (tx) => {
    const { email } = await tx.user.update({ where: { id: userId }, data: { passwordHash } });
    if ((await tx.passwordReset.deleteMany({ where: live })).count === 0) throw invalid(LINK_GONE);
    await tx.passwordReset.deleteMany({ where: { userId } });
    await tx.consoleSession.deleteMany({ where: { userId } });
    const author = { actor: { kind: "account", userId, email }, address } as const;
    await audit(tx, author, "user.password_reset", { kind: "user", id: userId, name: email });
    return email;
  });
}
