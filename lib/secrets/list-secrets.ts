import type { TenantContext } from "@/lib/access/context";
import type { Prisma } from "@/lib/db/generated/client";
import { pageArguments, toPage, type Page } from "@/lib/schemas/pages";
import { PROFILES } from "@/lib/wire/profiles";
import { dueIfSetBy, rotationDueAt } from "./secret-age";
import type { SecretQuery, SecretView } from "./secret-schemas";

const USER = { id: true, code: true, status: true } as const;

function aged(setAt: Date): Pick<SecretView, "setAt" | "dueAt" | "rotationDue"> {
  return { setAt, dueAt: rotationDueAt(setAt), rotationDue: setAt <= dueIfSetBy() };
}

function currentSecrets({ tenant }: TenantContext, query: SecretQuery): Prisma.SigningSecretWhereInput {
  return { tenantId: tenant.id, expiresAt: null, createdAt: query.due ? { lte: dueIfSetBy() } : undefined };
}

async function webhookSecrets(ctx: TenantContext, query: SecretQuery): Promise<SecretView[]> {
  const rows = await ctx.db.signingSecret.findMany({
    ...pageArguments(query, { ...currentSecrets(ctx, query), webhookId: query.webhookId ?? { not: null } }),
    include: {
      webhook: {
        include: { lane: true, secrets: { where: { expiresAt: { gt: new Date() } }, orderBy: { expiresAt: "desc" } } },
      },
    },
  });
  return rows.flatMap(({ id, prefix, createdAt, webhook }) => {
    const rules = webhook && PROFILES[webhook.profile].secret;
    if (!webhook || !rules) return [];
    const overlaps = webhook.secrets.map((older) => ({
      hint: older.prefix,
      expiresAt: older.expiresAt as Date,
      receiverUsesIt: older.id === webhook.lane?.olderSecretId,
    }));
    const names = {
      name: webhook.code,
      type: webhook.profile,
      webhookId: webhook.id,
      authConfigId: null,
      hint: prefix,
    };
    return { id, kind: "webhook", ...names, ...rules, ...aged(createdAt), usedBy: [webhook], overlaps };
  });
}

async function automationSecret(ctx: TenantContext, query: SecretQuery): Promise<SecretView[]> {
  const [row] = await ctx.db.signingSecret.findMany(
    pageArguments(query, { ...currentSecrets(ctx, query), webhookId: null }),
  );
  const usedBy = await ctx.db.webhook.findMany({
    where: { tenantId: ctx.tenant.id, profile: "automation", deletedAt: null },
    select: USER,
    orderBy: { id: "asc" },
  });
  // Every tenant has this secret. It is never due in one that doesn't use it.
  const isUsed = usedBy.length > 0;
  if (!row || (query.due && !isUsed) || (query.webhookId && !usedBy.some(({ id }) => id === query.webhookId)))
    return [];
  const names = {
    name: "Automation secret",
    type: "automation",
    webhookId: null,
    authConfigId: null,
    hint: row.prefix,
  };
  const age = aged(row.createdAt);
  const rules = { revealable: true, overlapSeconds: 0, overlaps: [] };
  return [
    { id: row.id, kind: "automation", ...names, ...rules, ...age, rotationDue: age.rotationDue && isUsed, usedBy },
  ];
}

async function authConfigs({ db, tenant }: TenantContext, query: SecretQuery): Promise<SecretView[]> {
  const { due, webhookId } = query;
  const where = {
    tenantId: tenant.id,
    valueSetAt: due ? { lte: dueIfSetBy() } : undefined,
    uses: webhookId ? { some: { webhookId } } : undefined,
  };
  const rows = await db.authConfig.findMany({
    ...pageArguments(query, where),
    include: { uses: { select: { webhook: { select: USER } }, orderBy: { webhookId: "asc" } } },
  });
  return rows.map(({ id, name, type, hint, valueSetAt, uses }) => ({
    id,
    kind: "auth_config",
    name,
    type,
    webhookId: null,
    authConfigId: id,
    hint,
    revealable: true,
    overlapSeconds: 0,
    ...aged(valueSetAt),
    usedBy: uses.map(({ webhook }) => webhook),
    overlaps: [],
  }));
}

const FINDERS = { webhook: webhookSecrets, automation: automationSecret, auth_config: authConfigs };

/** Signing secrets and auth configs as one list, with no value. Ids of every table sort by time, so their pages merge. */
export async function listSecrets(ctx: TenantContext, query: SecretQuery): Promise<Page<SecretView>> {
  const finders = query.kind ? [FINDERS[query.kind]] : Object.values(FINDERS);
  const found = (await Promise.all(finders.map((find) => find(ctx, query)))).flat();
  return toPage(
    found.sort((a, b) => (a.id < b.id ? 1 : -1)),
    query,
  );
}
