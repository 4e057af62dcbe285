import type { TenantContext } from "@/lib/accounts/access/context";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { notFound } from "@/lib/foundation/errors";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import { revisionOf } from "@/lib/foundation/schemas/revisions";
import type { InvitationView, MemberView } from "./member-schemas";

const WITH_USER = { user: { select: { email: true, name: true } } } satisfies Prisma.MemberInclude;

export type FoundMember = MemberView & { tenantId: string };

function toView(member: Prisma.MemberGetPayload<{ include: typeof WITH_USER }>): FoundMember {
  return { ...member, ...member.user, revision: revisionOf({ role: member.role }) };
}

export async function findMember(
  db: Transaction,
  where: { tenantId: string } & ({ id: string } | { userId: string }),
): Promise<FoundMember> {
  const member = await db.member.findFirst({ where, include: WITH_USER });
  if (!member) throw notFound("member");
  return toView(member);
}

export async function listMembers({ db, tenant }: TenantContext, query: PageQuery): Promise<Page<MemberView>> {
  const rows = await db.member.findMany({ ...pageArguments(query, { tenantId: tenant.id }), include: WITH_USER });
  return toPage(rows.map(toView), query);
}

export async function listInvitations({ db, tenant }: TenantContext, query: PageQuery): Promise<Page<InvitationView>> {
  const rows = await db.invitation.findMany(
    pageArguments(query, { tenantId: tenant.id, expiresAt: { gt: new Date() } }),
  );
  const failures = await db.mailFailure.findMany({ where: { mailId: { in: rows.map(({ id }) => id) } } });
  // Any other reason may name the operator's servers and accounts.
  const shown = new Map(
    failures.map(({ mailId, willRetry, blamesRecipient, reason }) => [
      mailId,
      { willRetry, reason: blamesRecipient ? reason : null },
    ]),
  );
  return toPage(
    rows.map((row) => ({ ...row, mailFailure: shown.get(row.id) ?? null })),
    query,
  );
}
