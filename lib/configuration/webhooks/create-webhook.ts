import type { TenantContext } from "@/lib/accounts/access/context";
import { actsForPlatform } from "@/lib/accounts/access/enter-tenant";
import { audit, urlDetails } from "@/lib/accounts/audit/audit";
import { limitsOf, noteLimitReached } from "@/lib/accounts/tenants/limits";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { broughtSecretProblem } from "@/lib/configuration/secret-store/revoked-values";
import { addSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { conflict, type FieldProblems } from "@/lib/foundation/errors";
import { newId, toUlid } from "@/lib/foundation/ids/ulid";
import { PROFILES, type ProfileName } from "@/lib/wire/profiles";
import { canonicalSecret, generateSecret } from "@/lib/wire/secret-formats";
import { destinationProblems, draftWebhook, type WebhookDraft } from "./draft-webhook";
import { webhookAsTarget } from "./find-webhook";
import { followRotations } from "./follow-rotations";
import { referenceProblems, saveWebhook } from "./save-webhook";
import { viewWebhook } from "./view-webhooks";
import { DEFAULT_BODY_BYTES, DEFAULT_CONCURRENCY, type CreateWebhookInput, type NewWebhook } from "./webhook-schemas";

function defaults(tenant: Tenant, profile: ProfileName): WebhookDraft {
  const id = newId();
  const { timeoutSeconds, retryPolicy, storeResponse } = PROFILES[profile];
  return {
    id,
    code: `hook-${toUlid(id).slice(-8).toLowerCase()}`,
    description: "",
    url: null,
    events: ["*"],
    profile,
    brand: tenant.brand,
    status: "ENABLED",
    disabledReason: null,
    apiKeyId: null,
    authConfigIds: [],
    headers: {},
    timeoutSeconds,
    retryPolicy,
    maxRetries: null,
    retryDelays: [],
    maxBodyBytes: DEFAULT_BODY_BYTES,
    storeResponse,
    maxConcurrency: DEFAULT_CONCURRENCY,
    rateLimitPerSecond: null,
    ordered: false,
  };
}

async function plan(
  ctx: TenantContext,
  { secret: brought, ...input }: CreateWebhookInput,
): Promise<{ draft: WebhookDraft; secret: string | undefined; problems: FieldProblems }> {
  const profile = input.profile ?? ctx.tenant.defaultProfile;
  const problems = await destinationProblems(ctx, input.url);
  const draft = draftWebhook(defaults(ctx.tenant, profile), { inbox: false, ...input }, problems);

  const hasOwnSecret = PROFILES[profile].secret?.owner === "webhook";
  const noSecret = `A webhook with the ${profile} profile has no secret of its own.`;
  const problem = brought && (hasOwnSecret ? await broughtSecretProblem(ctx.db, ctx, profile, brought) : noSecret);
  if (problem) problems.secret = problem;
  if (!hasOwnSecret || problem) return { draft, secret: undefined, problems };
  return { draft, secret: brought ? canonicalSecret(profile, brought) : generateSecret(profile), problems };
}

export async function problemsOfNewWebhook(ctx: TenantContext, input: CreateWebhookInput): Promise<FieldProblems> {
  const { draft, problems } = await plan(ctx, input);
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

export async function createWebhook(ctx: TenantContext, input: CreateWebhookInput): Promise<NewWebhook> {
  const { draft, secret, problems } = await plan(ctx, input);
  await changeConfiguration(ctx, async (tx) => {
    await requireRoom(tx, ctx);
    const url = await saveWebhook(tx, ctx, draft, problems);
    if (secret) await addSigningSecret(tx, ctx.keyring, secretOwner(ctx.tenant.id, { webhookId: draft.id }), secret);
    await audit(tx, ctx, "webhook.created", webhookAsTarget(draft), {
      ...urlDetails("url", url),
      profile: draft.profile,
    });
    await followRotations(tx, ctx, draft.id);
  });
  return { ...(await viewWebhook(ctx, draft.id)), secret };
}
