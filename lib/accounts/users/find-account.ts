import type { AuditTarget, Author } from "@/lib/accounts/audit/audit";
import type { Prisma, User } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { AppError } from "@/lib/foundation/errors";

const WAYS_IN = { identity: true, secondFactor: { where: { enrollingSessionId: null } } } satisfies Prisma.UserInclude;

/** A user with their identity at the provider, and their second factor if it is on. */
export type Account = Prisma.UserGetPayload<{ include: typeof WAYS_IN }>;

export function findAccount(db: Transaction, where: Prisma.UserWhereInput): Promise<Account | null> {
  return db.user.findFirst({ where, include: WAYS_IN });
}

/** Opening a session and changing a way in take turns by this, so that no session outlives what it was opened with. */
export async function lockAccount(tx: Transaction, id: string): Promise<Account> {
  await tx.$executeRaw`select from hookwright.app_user where id = ${id}::uuid for no key update`;
  return tx.user.findUniqueOrThrow({ where: { id }, include: WAYS_IN });
}

/** For the command line, which may tell who has an account. */
export async function lockNamedAccount(tx: Transaction, typedEmail: string): Promise<Account> {
  const email = typedEmail.trim().toLowerCase();
  const user = await tx.user.findUnique({ where: { email } });
  if (!user) throw new AppError("not_found", `No user has the e-mail address ${email}.`);
  return lockAccount(tx, user.id);
}

export function userAsTarget({ id, email }: User): AuditTarget {
  return { kind: "user", id, name: email };
}

/** For what somebody does to their own account, with or without a session. */
export function userAsAuthor({ id, email }: User, address: string): Author {
  return { actor: { kind: "account", userId: id, email }, address };
}
