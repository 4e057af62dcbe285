import { externalIdIn } from "@/lib/accounts/access/tenant-names";
import { signerOf } from "@/lib/configuration/secret-store/signing-secrets";
import { madeUpSlug, TENANT_DEFAULTS, type NewTenant } from "@/lib/configuration/setup/create-tenant";
import { nameToGive } from "@/lib/configuration/setup/put-tenant";
import { webhookDefaults } from "@/lib/configuration/webhooks/create-webhook";
import { draftWebhook, type WebhookDraft } from "@/lib/configuration/webhooks/draft-webhook";
import { hasOwnSecret, ownSecretProblem } from "@/lib/configuration/webhooks/own-secret";
import { NO_SUCH_PROFILE } from "@/lib/configuration/webhooks/save-webhook";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { AppError } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import type { Profile } from "@/lib/wire/profiles/profile";
import { ambiguityProblem, generateSecret, publicKeyText, secretProblem } from "@/lib/wire/secret-formats";
import { conflictsAmong, tenantKey, webhookKey } from "./among-rows";
import { differencesFrom, isOtherText, isSameSecret } from "./differences";
import { findStored, type Stored, type StoredWebhook } from "./find-stored";
import type { RowResult } from "./import-schemas";
import type { ParsedRow, RowFields } from "./parse-rows";

const MAX_NAME_LENGTH = 100;

export interface PlannedWebhook {
  tenantId: string;
  draft: WebhookDraft;
  profile: Profile;
  /** Brought along or generated. A key pair that is generated is made as it is stored. */
  secret?: string;
  result: RowResult;
}

/** What to answer, and what to store if no row has a problem. */
export interface Plan {
  results: RowResult[];
  /** By `tenantKey`. */
  tenants: Map<string, NewTenant>;
  webhooks: PlannedWebhook[];
}

interface Planning extends Plan {
  db: Transaction;
  keyring: Keyring;
  stored: Stored;
  generateSecrets: boolean;
}

function planTenant({ tenants }: Planning, fields: RowFields, { problems }: RowResult): NewTenant | undefined {
  const key = tenantKey(fields);
  if (!fields.tenant || tenants.has(key)) return tenants.get(key);
  try {
    const unique = nameToGive(key);
    const name = fields.tenantName ?? (externalIdIn(key) ?? key).slice(0, MAX_NAME_LENGTH).toWellFormed();
    tenants.set(key, { row: { id: newId(), name, slug: madeUpSlug(name), ...TENANT_DEFAULTS, ...unique } });
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const { slug, externalId = error.message } = error.fields ?? {};
    problems.tenant = slug ? `${slug} For an id of your own, write external:ID.` : externalId;
  }
  return tenants.get(key);
}

function compare({ keyring, stored }: Planning, webhook: StoredWebhook, fields: RowFields, result: RowResult): void {
  const profile = stored.profiles.get(webhook.profile) as Profile;
  const signer = signerOf(webhook);
  const secret = stored.secrets.get(signer.webhookId ?? signer.tenantId);
  result.exists = true;
  result.differences.push(...differencesFrom(keyring, { webhook, profile, secret }, fields));
  if (secret?.publicKey) result.publicKey = publicKeyText(profile, secret.publicKey);
}

async function broughtProblem(
  { db, keyring, stored }: Planning,
  tenant: Tenant | undefined,
  profile: Profile,
  secret: string,
): Promise<string | null> {
  if (tenant && profile.secret?.owner === "tenant") {
    if (isSameSecret(keyring, profile, stored.secrets.get(tenant.id), secret)) return null;
    return `The ${profile.name} profile signs with the tenant's automation secret, which is another. Rotate that to this value first.`;
  }
  // Looking for a revoked value takes a statement, and few tenants have any.
  if (tenant && stored.haveRevoked.has(tenant.id)) return ownSecretProblem(db, { keyring, tenant }, profile, secret);
  return secretProblem(profile, secret) ?? ambiguityProblem(profile, secret);
}

/** The secret that a new webhook will sign with, where it is known by now. */
async function planSecret(
  planning: Planning,
  { tenant, newTenant }: { tenant?: Tenant; newTenant?: NewTenant },
  profile: Profile,
  brought: string | undefined,
  result: RowResult,
): Promise<string | undefined> {
  if (brought) {
    const problem = await broughtProblem(planning, tenant, profile, brought);
    if (problem) result.problems.secret = problem;
  } else if (!profile.secret || (profile.secret.isKeyPair && planning.generateSecrets)) {
    return undefined;
  } else if (!planning.generateSecrets) {
    result.problems.secret ??= `The ${profile.name} profile signs. Give the receiver's secret, or use --generate-secrets.`;
  } else if (hasOwnSecret(profile)) {
    result.secret = generateSecret(profile);
  } else if (newTenant) {
    result.secret = newTenant.automationSecret ?? generateSecret(profile);
  } else {
    result.notes.push("It signs with the tenant's automation secret, which the console reveals.");
  }
  const secret = brought ?? result.secret;
  if (newTenant && profile.secret?.owner === "tenant") newTenant.automationSecret = secret;
  return secret;
}

async function planRow(planning: Planning, { fields, problems, hostProblem }: ParsedRow): Promise<RowResult> {
  const { stored } = planning;
  const { tenant: _name, tenantName, secret: brought, ...input } = fields;
  const tenant = stored.tenants.get(tenantKey(fields));
  const result: RowResult = {
    problems: { ...problems },
    tenantId: tenant?.id ?? null,
    exists: false,
    differences: [],
    notes: [],
  };
  if (tenant?.isPlatform)
    result.problems.tenant = "This is the platform's own tenant. Add its webhooks in the console.";
  if (tenant && isOtherText(tenant.name, tenantName)) {
    result.differences.push({ field: "tenantName", stored: tenant.name, given: tenantName });
  }
  const profile = stored.profiles.get(input.profile ?? (tenant ?? TENANT_DEFAULTS).defaultProfile);
  if (!profile) result.problems.profile = NO_SUCH_PROFILE;

  const webhook = tenant && stored.webhooks.get(webhookKey(tenant.id, input.code));
  if (webhook) {
    compare(planning, webhook, fields, result);
    return result;
  }

  const newTenant = tenant ? undefined : planTenant(planning, fields, result);
  if (hostProblem) result.problems.url = hostProblem;
  if (tenant?.status === "SUSPENDED") result.notes.push("Its tenant is suspended, so its deliveries wait.");
  if (!profile || problems.profile) return result;
  const secret = await planSecret(planning, { tenant, newTenant }, profile, brought, result);
  const owner = tenant ?? newTenant?.row;
  if (owner) {
    const draft = draftWebhook(webhookDefaults(owner, profile), input, result.problems);
    planning.webhooks.push({ tenantId: owner.id, draft, profile, secret, result });
  }
  return result;
}

export async function planImport(
  db: Transaction,
  keyring: Keyring,
  rows: ParsedRow[],
  generateSecrets: boolean,
): Promise<Plan> {
  const fields = rows.map((row) => row.fields);
  const stored = await findStored(db, fields);
  const planning: Planning = { db, keyring, stored, generateSecrets, results: [], tenants: new Map(), webhooks: [] };
  const { results } = planning;
  for (const row of rows) results.push(await planRow(planning, row));
  const conflicts = conflictsAmong(
    fields,
    (index) => results[index]?.tenantId,
    (index) => `rows.${index}`,
  );
  results.forEach(({ problems }, index) => Object.assign(problems, conflicts[index]));
  return planning;
}
