import type { TenantContext } from "@/lib/accounts/access/context";
import type { AuditTarget } from "@/lib/accounts/audit/audit";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { nonceOf } from "@/lib/foundation/encryption/cipher";
import { showUrl } from "@/lib/foundation/encryption/stored-urls";
import { notFound } from "@/lib/foundation/errors";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import { revisionOf, type EditableFields } from "@/lib/foundation/schemas/revisions";
import { VALUE_FIELDS, type AuthConfigView } from "./auth-config-schemas";
import { credentialToEdit } from "./stored-credential";

const WITH_WEBHOOKS = {
  uses: { select: { webhook: { select: { id: true, code: true } } }, orderBy: { webhookId: "asc" } },
} satisfies Prisma.AuthConfigInclude;

type Row = Prisma.AuthConfigGetPayload<{ include: typeof WITH_WEBHOOKS }>;

export type FoundAuthConfig = Row & AuthConfigView;

type Settings = Pick<AuthConfigView, "tokenUrl" | "clientId" | "scope" | "audience" | "credentialsIn" | "certificate">;

const NO_SETTINGS = {
  tokenUrl: null,
  clientId: null,
  scope: null,
  audience: null,
  credentialsIn: null,
  certificate: null,
};

/** What is sealed with the secret, but isn't secret itself. */
function settingsOf(ctx: TenantContext, row: Row): Settings {
  const credential = credentialToEdit(ctx.keyring, row);
  if (credential.type === "MTLS") return { ...NO_SETTINGS, certificate: credential.certificate };
  if (credential.type !== "OAUTH2") return NO_SETTINGS;
  const { tokenUrl, clientId, scope, audience, credentialsIn } = credential;
  return { ...NO_SETTINGS, tokenUrl: tokenUrl && showUrl(ctx, tokenUrl), clientId, scope, audience, credentialsIn };
}

export function editableFields(config: Row & Settings): EditableFields {
  const { name, location, encoding, clientId, scope, audience, credentialsIn, valueSetAt, sealedValue } = config;
  // A viewer is given the revision, and mustn't be able to test guesses at the URL against it.
  const tokenUrl = nonceOf(sealedValue);
  const client = config.type === "OAUTH2" && { tokenUrl, clientId, scope, audience, credentialsIn };
  return {
    name,
    location,
    encoding,
    ...client,
    ...Object.fromEntries(VALUE_FIELDS.map((field) => [field, valueSetAt])),
  };
}

function toView(ctx: TenantContext, row: Row): FoundAuthConfig {
  const config = { ...row, ...settingsOf(ctx, row), webhooks: row.uses.map((use) => use.webhook) };
  return { ...config, revision: revisionOf(editableFields(config)) } as FoundAuthConfig;
}

export async function findAuthConfig(db: Transaction, ctx: TenantContext, id: string): Promise<FoundAuthConfig> {
  const row = await db.authConfig.findFirst({ where: { id, tenantId: ctx.tenant.id }, include: WITH_WEBHOOKS });
  if (!row) throw notFound("auth config");
  return toView(ctx, row);
}

export async function listAuthConfigs(ctx: TenantContext, query: PageQuery): Promise<Page<AuthConfigView>> {
  const rows = await ctx.db.authConfig.findMany({
    ...pageArguments(query, { tenantId: ctx.tenant.id }),
    include: WITH_WEBHOOKS,
  });
  return toPage(
    rows.map((row) => toView(ctx, row)),
    query,
  );
}

export function authConfigAsTarget({ id, name }: { id: string; name: string }): AuditTarget {
  return { kind: "authConfig", id, name };
}
