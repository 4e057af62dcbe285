import type { TenantContext } from "@/lib/accounts/access/context";
import { storedProfiles } from "@/lib/configuration/profile-store/find-profiles";
import { secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import type { Prisma, SigningSecret } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { pageArguments, toPage, type Page } from "@/lib/foundation/schemas/pages";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import type { Profile } from "@/lib/wire/profiles/profile";
import { publicKeyText } from "@/lib/wire/secret-formats";
import { dueIfSetBy, rotationDueAt } from "./secret-age";
import type { SecretQuery, SecretView } from "./secret-schemas";

type Filter = SecretQuery & { id?: { in: string[] } };

const USER = { id: true, code: true, status: true } as const;
const BARE = {
  webhookId: null,
  eventTypeId: null,
  authConfigId: null,
  publicKey: null,
  revealable: true,
  overlapSeconds: 0,
  usedBy: [],
  overlaps: [],
  expiresAt: null,
};

function aged(setAt: Date): Pick<SecretView, "setAt" | "dueAt" | "rotationDue"> {
  return { setAt, dueAt: rotationDueAt(setAt), rotationDue: setAt <= dueIfSetBy() };
}

function currentSecrets({ tenant }: TenantContext, { id, due }: Filter): Prisma.SigningSecretWhereInput {
  return { id, tenantId: tenant.id, expiresAt: null, createdAt: due ? { lte: dueIfSetBy() } : undefined };
}

function olderSecrets(): { where: Prisma.SigningSecretWhereInput; orderBy: { expiresAt: "desc" } } {
  return { where: { expiresAt: { gt: new Date() } }, orderBy: { expiresAt: "desc" } };
}

function viewSigningSecret(
  current: SigningSecret,
  profile: Profile,
  older: SigningSecret[] = [],
  inUseId?: string | null,
): Omit<SecretView, "kind" | "name"> {
  const overlaps = older.map(({ id, prefix, expiresAt }) => ({
    hint: prefix,
    expiresAt: expiresAt as Date,
    receiverUsesIt: id === inUseId,
  }));
  return {
    ...BARE,
    ...current,
    ...aged(current.createdAt),
    type: profile.name,
    overlapSeconds: profile.overlapSeconds,
    publicKey: current.publicKey && publicKeyText(profile, current.publicKey),
    hint: current.prefix,
    overlaps,
  };
}

async function webhookSecrets(db: Transaction, ctx: TenantContext, query: Filter): Promise<SecretView[]> {
  const rows = await db.signingSecret.findMany({
    ...pageArguments(query, { ...currentSecrets(ctx, query), webhookId: query.webhookId ?? { not: null } }),
    include: { webhook: { include: { lane: true, secrets: olderSecrets() } } },
  });
  const profileOf = await storedProfiles(
    db,
    rows.flatMap(({ webhook }) => webhook?.profile ?? []),
  );
  return rows.flatMap(({ webhook, ...current }) => {
    if (!webhook) return [];
    const view = viewSigningSecret(current, profileOf(webhook.profile), webhook.secrets, webhook.lane?.olderSecretId);
    return { ...view, kind: "webhook", name: webhook.code, usedBy: [webhook] };
  });
}

async function refreshSecrets(db: Transaction, ctx: TenantContext, query: Filter): Promise<SecretView[]> {
  if (query.webhookId || !ctx.permissions.includes("staff")) return [];
  const rows = await db.signingSecret.findMany({
    ...pageArguments(query, { ...currentSecrets(ctx, query), eventTypeId: { not: null } }),
    include: { eventType: { select: { name: true, secrets: olderSecrets() } } },
  });
  return rows.flatMap(({ eventType, ...current }) =>
    eventType
      ? { ...viewSigningSecret(current, PROFILES.standard, eventType.secrets), kind: "refresh", name: eventType.name }
      : [],
  );
}

async function automationSecret(db: Transaction, ctx: TenantContext, query: Filter): Promise<SecretView[]> {
  const [current] = await db.signingSecret.findMany(
    pageArguments(query, { ...currentSecrets(ctx, query), ...secretOwner(ctx.tenant.id) }),
  );
  if (!current) return [];
  const usedBy = await db.webhook.findMany({
    where: { tenantId: ctx.tenant.id, profile: "automation", deletedAt: null },
    select: USER,
    orderBy: { id: "asc" },
  });
  // Every tenant has this secret. It is never due in one that doesn't use it.
  const isUsed = usedBy.length > 0;
  const isAsked = (isUsed || !query.due) && (!query.webhookId || usedBy.some(({ id }) => id === query.webhookId));
  if (!isAsked) return [];
  const view = viewSigningSecret(current, PROFILES.automation);
  return [{ ...view, kind: "automation", name: "Automation secret", rotationDue: view.rotationDue && isUsed, usedBy }];
}

async function authConfigs(db: Transaction, { tenant }: TenantContext, query: Filter): Promise<SecretView[]> {
  const { id, due, webhookId } = query;
  const where = {
    id,
    tenantId: tenant.id,
    OR: due ? [{ renewAt: null, valueSetAt: { lte: dueIfSetBy() } }, { renewAt: { lte: new Date() } }] : undefined,
    uses: webhookId ? { some: { webhookId } } : undefined,
  };
  const rows = await db.authConfig.findMany({
    ...pageArguments(query, where),
    include: { uses: { select: { webhook: { select: USER } }, orderBy: { webhookId: "asc" } } },
  });
  return rows.map((config) => ({
    ...BARE,
    ...config,
    ...aged(config.valueSetAt),
    ...(config.renewAt && { dueAt: config.renewAt, rotationDue: config.renewAt <= new Date() }),
    kind: "auth_config",
    authConfigId: config.id,
    usedBy: config.uses.map(({ webhook }) => webhook),
  }));
}

const FINDERS = {
  webhook: webhookSecrets,
  refresh: refreshSecrets,
  automation: automationSecret,
  auth_config: authConfigs,
};

/** Signing secrets and auth configs as one list, with no value. Ids of every table sort by time, so their pages merge. */
export async function listSecrets(ctx: TenantContext, query: SecretQuery): Promise<Page<SecretView>> {
  const finders = query.kind ? [FINDERS[query.kind]] : Object.values(FINDERS);
  const found = (await Promise.all(finders.map((find) => find(ctx.db, ctx, query)))).flat();
  return toPage(
    found.sort((a, b) => (a.id < b.id ? 1 : -1)),
    query,
  );
}

/** Those of the ids that name a current secret which the caller may see. */
export async function findSecrets(db: Transaction, ctx: TenantContext, ids: string[]): Promise<SecretView[]> {
  const found: SecretView[] = [];
  for (const find of Object.values(FINDERS)) {
    if (found.length < ids.length) found.push(...(await find(db, ctx, { id: { in: ids }, limit: ids.length })));
  }
  return found;
}
