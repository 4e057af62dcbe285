import type { TenantContext } from "@/lib/access/context";
import type { BulkReplay, ReplayStatus } from "@/lib/db/generated/client";
import type { Transaction } from "@/lib/db/prisma";
import { notFound } from "@/lib/errors/app-error";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/schemas/pages";

export async function findReplay(db: Transaction, tenantId: string, id: string): Promise<BulkReplay> {
  const replay = await db.bulkReplay.findFirst({ where: { id, tenantId } });
  if (!replay) throw notFound("replay");
  return replay;
}

export async function listReplays(
  { db, tenant }: TenantContext,
  query: PageQuery & { status?: ReplayStatus },
): Promise<Page<BulkReplay>> {
  return toPage(
    await db.bulkReplay.findMany(pageArguments(query, { tenantId: tenant.id, status: query.status })),
    query,
  );
}
