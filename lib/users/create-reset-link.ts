import { audit, COMMAND_LINE } from "@/lib/audit/audit";
import { hashToken, newToken } from "@/lib/encryption/tokens";
import { AppError } from "@/lib/errors/app-error";
import type { Services } from "@/lib/runtime/services";

const LINK_LIFE_MS = 60 * 60 * 1000;

export async function createResetLinkFromCli({ db, settings }: Services, typedEmail: string): Promise<string> {
  const email = typedEmail.trim().toLowerCase();
  const user = await db.user.findUnique({ where: { email } });
  if (!user) throw new AppError("not_found", `No user has the e-mail address ${email}.`);
  const token = newToken();
  await db.$transaction(async (tx) => {
    const expiresAt = new Date(Date.now() + LINK_LIFE_MS);
    await tx.passwordReset.create({ data: { tokenHash: hashToken(token), userId: user.id, expiresAt } });
    await audit(tx, COMMAND_LINE, "user.reset_link_created", { kind: "user", id: user.id, name: email });
  });
  return `${settings.publicUrl}/reset-password?token=${token}`;
}
