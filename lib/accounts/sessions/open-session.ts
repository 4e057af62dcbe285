import type { SignInMethod } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { hashToken, newToken } from "@/lib/foundation/encryption/tokens";
import { newId } from "@/lib/foundation/ids/ulid";

export const SESSION_SECONDS = 14 * 24 * 3600;

/** Answers with the token for its cookie. */
export async function openSession(tx: Transaction, userId: string, method: SignInMethod): Promise<string> {
  const token = newToken();
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  await tx.consoleSession.create({ data: { id: newId(), tokenHash: hashToken(token), userId, method, expiresAt } });
  return token;
}
