import type { TenantContext } from "@/lib/accounts/access/context";
import { actsForPlatform } from "@/lib/accounts/access/enter-tenant";
import { auditEntry, urlDetails, type Author } from "@/lib/accounts/audit/audit";
import { limitsOf, noteLimitReached } from "@/lib/accounts/tenants/limits";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { findProfile } from "@/lib/configuration/profile-store/find-profiles";
import type { Prisma, StoredUrl, Tenant } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { conflict, type FieldProblems } from "@/lib/foundation/errors";
import { newId, toUlid } from "@/lib/foundation/ids/ulid";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import type { Profile } from "@/lib/wire/profiles/profile";
import { draftWebhook, inputProblems, type WebhookDraft } from "./draft-webhook";
import { webhookAsTarget } from "./find-webhook";
import { followRotations } from "./follow-rotations";
import { addOwnSecret, ownSecretProblem } from "./own-secret";
import { referenceProblems, saveWebhook } from "./save-webhook";
import { viewWebhook } from "./view-webhooks";
import { DEFAULT_BODY_BYTES, DEFAULT_CONCURRENCY, type CreateWebhookInput, type NewWebhook } from "./webhook-schemas";

export function webhookDefaults(tenant: Pick<Tenant, "brand">, profile: Profile): WebhookDraft {
  const id = newId();
  const { timeoutSeconds, retryPolicy, retryDelays, storeResponse } = profile;
  return {
    id,
    code: `hook-${toUlid(id).slice(-8).toLowerCase()}`,
    description: "",
    url: null,
    events: ["*"],
    profile: profile.name,
    brand: tenant.brand,
    status: "ENABLED",
    disabledReason: null,
    apiKeyId: null,
    authConfigIds: [],
    headers: {},
    filter: null,
    transform: null,
    caCertificate: null,
    timeoutSeconds,
    retryPolicy,
    maxRetries: null,
    retryDelays: retryDelays ?? [],
    maxBodyBytes: DEFAULT_BODY_BYTES,
    storeResponse,
    maxConcurrency: DEFAULT_CONCURRENCY,
    rateLimitPerSecond: null,
    ordered: false,
  };
}

/** `problems` has those of its URL and transformation, and gains the others. */
async function plan(
  db: Transaction,
  ctx: TenantContext,
  input: CreateWebhookInput,
  problems: FieldProblems,
): Promise<{ draft: WebhookDraft; profile: Profile }> {
  const name = input.profile ?? ctx.tenant.defaultProfile;
  const found = await findProfile(db, name);
  // Saving refuses an unknown one, beside whatever else is wrong.
  const profile = found ?? PROFILES.standard;
  const draft = draftWebhook(webhookDefaults(ctx.tenant, profile), { inbox: false, ...input, profile: name }, problems);
  const problem = found && input.secret && (await ownSecretProblem(db, ctx, found, input.secret));
  if (problem) problems.secret = problem;
  return { draft, profile };
}

export async function problemsOfNewWebhook(ctx: TenantContext, input: CreateWebhookInput): Promise<FieldProblems> {
  const problems = await inputProblems(ctx, input);
  const { draft } = await plan(ctx.db, ctx, input, problems);
  return { ...(await referenceProblems(ctx.db, ctx.tenant.id, draft)), ...problems };
}

/** Call it in `changeConfiguration`, where a tenant's changes take turns. */
async function requireRoom(tx: Transaction, ctx: TenantContext): Promise<void> {
  if (actsForPlatform(ctx.actor)) return;
  const { maxWebhooks } = limitsOf(ctx.settings, ctx.tenant);
  if ((await tx.webhook.count({ where: { tenantId: ctx.tenant.id, deletedAt: null } })) < maxWebhooks) return;
  void noteLimitReached(ctx, ctx.tenant.id, "maxWebhooks");
  const limit = `The limit of webhooks (maxWebhooks) is ${maxWebhooks.toLocaleString("en")}.`;
  throw conflict("limit_reached", `${limit} Delete one, or ask for a higher limit.`);
}

export function creationEntry(
  author: Author,
  draft: WebhookDraft,
  url: StoredUrl | null,
): Prisma.AuditEntryCreateManyInput {
  const details = { ...urlDetails("url", url), profile: draft.profile };
  return auditEntry(author, "webhook.created", webhookAsTarget(draft), details);
}

export async function createWebhook(ctx: TenantContext, input: CreateWebhookInput): Promise<NewWebhook> {
  const problems = await inputProblems(ctx, input);
  const { id, secret } = await changeConfiguration(ctx, async (tx) => {
    await requireRoom(tx, ctx);
    const { draft, profile } = await plan(tx, ctx, input, problems);
    const url = await saveWebhook(tx, ctx, draft, problems);
    const secret = await addOwnSecret(tx, ctx, draft.id, profile, input.secret);
    await tx.auditEntry.createMany({ data: creationEntry(ctx, draft, url) });
    await followRotations(tx, ctx, draft.id);
    return { id: draft.id, secret };
  });
  return { ...(await viewWebhook(ctx, id)), secret };
}
