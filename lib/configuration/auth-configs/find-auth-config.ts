import type { TenantContext } from "@/lib/accounts/access/context";
import type { AuditTarget } from "@/lib/accounts/audit/audit";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { notFound } from "@/lib/foundation/errors";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import { revisionOf, type EditableFields } from "@/lib/foundation/schemas/revisions";
import type { AuthConfigView } from "./auth-config-schemas";

const WITH_WEBHOOKS = {
  uses: { select: { webhook: { select: { id: true, code: true } } }, orderBy: { webhookId: "asc" } },
} satisfies Prisma.AuthConfigInclude;

type Row = Prisma.AuthConfigGetPayload<{ include: typeof WITH_WEBHOOKS }>;

export type FoundAuthConfig = Row & AuthConfigView;

export function editableFields({ name, location, encoding, valueSetAt }: Row): EditableFields {
  return { name, location, encoding, value: valueSetAt, username: valueSetAt, password: valueSetAt };
}

function withWebhooks(row: Row): FoundAuthConfig {
  const revision = revisionOf(editableFields(row));
  return { ...row, revision, webhooks: row.uses.map((use) => use.webhook) } as FoundAuthConfig;
}

export async function findAuthConfig(db: Transaction, tenantId: string, id: string): Promise<FoundAuthConfig> {
  const row = await db.authConfig.findFirst({ where: { id, tenantId }, include: WITH_WEBHOOKS });
  if (!row) throw notFound("auth config");
  return withWebhooks(row);
}

export async function listAuthConfigs({ db, tenant }: TenantContext, query: PageQuery): Promise<Page<AuthConfigView>> {
  const rows = await db.authConfig.findMany({
    ...pageArguments(query, { tenantId: tenant.id }),
    include: WITH_WEBHOOKS,
  });
  return toPage(rows.map(withWebhooks), query);
}

export function authConfigAsTarget({ id, name }: { id: string; name: string }): AuditTarget {
  return { kind: "authConfig", id, name };
}
