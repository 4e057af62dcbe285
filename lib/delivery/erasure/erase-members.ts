import { hash } from "node:crypto";
import { endResetLink } from "@/lib/accounts/users/create-reset-link";
import { literally, type Transaction } from "@/lib/foundation/db/prisma";
import { parsePublicId, publicId } from "@/lib/foundation/ids/public-id";
import type { Services } from "@/lib/runtime/services";

async function eraseAccount(tx: Transaction, services: Services, userId: string, email: string): Promise<void> {
  await endResetLink(tx, services, userId);
  await tx.consoleSession.deleteMany({ where: { userId } });
  // Only expired ones are left: the others ended with the membership.
  await tx.invitation.deleteMany({ where: { invitedBy: userId } });
  await tx.auditEntry.deleteMany({ where: { tenantId: null, targetId: publicId("user", userId) } });
  await tx.rateLimit.deleteMany({ where: { key: { contains: hash("sha256", email) } } });
  await tx.mailFailure.deleteMany({ where: { reason: { contains: literally(email), mode: "insensitive" } } });
  await tx.user.delete({ where: { id: userId } });
}

/** Ends the tenant's memberships, and erases each account that has ever joined it and now belongs nowhere. */
export async function eraseMembers(tx: Transaction, services: Services, tenantId: string): Promise<void> {
  const members = await tx.member.findMany({ where: { tenantId } });
  const joinings = await tx.auditEntry.findMany({ where: { tenantId, action: "member.joined" } });
  const userIds = [
    ...members.map(({ userId }) => userId),
    ...joinings.flatMap(({ actorId }) => parsePublicId("user", actorId ?? "") ?? []),
  ];
  // So that nobody joins another tenant meanwhile, and of two tenants that go at once, the second finds them alone.
  await tx.$executeRaw`select from hookwright.app_user where id = any(${userIds}::uuid[]) order by id for update`;
  await tx.member.deleteMany({ where: { tenantId } });
  const alone = await tx.user.findMany({
    where: { id: { in: userIds }, isOperator: false, memberships: { none: {} } },
  });
  for (const { id, email } of alone) await eraseAccount(tx, services, id, email);
}
