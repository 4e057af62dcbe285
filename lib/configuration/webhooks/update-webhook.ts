import type { TenantContext } from "@/lib/accounts/access/context";
import { audit, urlDetails } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { storedProfile } from "@/lib/configuration/profile-store/find-profiles";
import { type Keyring, unlessUnreadable } from "@/lib/foundation/encryption/keyring";
import { urlOrOrigin } from "@/lib/foundation/encryption/stored-urls";
import type { FieldProblems } from "@/lib/foundation/errors";
import { changedFields, refuseUnseenChanges } from "@/lib/foundation/schemas/revisions";
import { CLOSED_BREAKER, FRESH_START } from "@/lib/wire/receiver-health";
import { draftWebhook, inputProblems, type WebhookDraft } from "./draft-webhook";
import { editableFields, findWebhook, webhookAsTarget, type FoundWebhook } from "./find-webhook";
import { openHeaders, openTransform } from "./fixed-headers";
import { followRotations } from "./follow-rotations";
import { makeRetriesDue, rescheduleRetries, retryFrontOfLine } from "./move-retries";
import { moveToProfile } from "./own-secret";
import { referenceProblems, saveWebhook } from "./save-webhook";
import { viewWebhook } from "./view-webhooks";
import type { UpdateWebhookInput, NewWebhook } from "./webhook-schemas";

const RETRY_FIELDS = ["retryPolicy", "maxRetries", "retryDelays"] as const;

function asDraft(keyring: Keyring, stored: FoundWebhook): WebhookDraft {
  const {
    url,
    urlId,
    authConfigs,
    sealedHeaders,
    sealedTransform,
    headerNames,
    secrets,
    inbox,
    lane,
    tenantId,
    firstProfile,
    createdAt,
    updatedAt,
    deletedAt,
    ...fields
  } = stored;
  return {
    ...fields,
    url: url && urlOrOrigin(keyring, url),
    headers: unlessUnreadable(
      () => openHeaders(keyring, stored.id, sealedHeaders),
      () => Object.fromEntries(headerNames.map((name) => [name, ""])),
    ),
    transform: unlessUnreadable(
      () => openTransform(keyring, stored.id, sealedTransform),
      () => "",
    ),
    authConfigIds: authConfigs.map((use) => use.authConfigId),
  };
}

export async function problemsOfChange(
  ctx: TenantContext,
  id: string,
  input: UpdateWebhookInput,
): Promise<FieldProblems> {
  const before = asDraft(ctx.keyring, await findWebhook(ctx.db, ctx.tenant.id, id));
  const problems = await inputProblems(ctx, input);
  const draft = draftWebhook(before, input, problems);
  return { ...(await referenceProblems(ctx.db, ctx.tenant.id, draft)), ...problems };
}

export async function updateWebhook(ctx: TenantContext, id: string, input: UpdateWebhookInput): Promise<NewWebhook> {
  const tenantId = ctx.tenant.id;
  const problems = await inputProblems(ctx, input);
  const secret = await changeConfiguration(ctx, async (tx) => {
    // A worker that disables the webhook doesn't take the tenant's turn. This keeps an edit from undoing that unseen.
    await tx.$executeRaw`select from hookwright.tenant_webhook where id = ${id}::uuid and tenant_id = ${tenantId}::uuid for no key update`;
    const stored = await findWebhook(tx, tenantId, id);
    const before = asDraft(ctx.keyring, stored);
    const draft = draftWebhook(before, input, problems);
    const fields = changedFields(before, draft);
    refuseUnseenChanges(input.revision, editableFields(stored), fields);
    if ((input.secret || input.replaceSecret) && !fields.includes("profile")) {
      problems[input.secret ? "secret" : "replaceSecret"] =
        "This goes with a change of profile. Rotate the secret instead.";
    }
    const url = await saveWebhook(tx, ctx, draft, problems, fields);

    if (fields.length === 0) return undefined;
    const profile = fields.includes("profile") ? await storedProfile(tx, draft.profile) : undefined;
    const secret = profile && (await moveToProfile(tx, ctx, stored, profile, input));
    if (RETRY_FIELDS.some((field) => fields.includes(field))) await rescheduleRetries(tx, id, draft);
    if (fields.includes("status") && draft.status === "ENABLED") await makeRetriesDue(tx, [id]);
    if (fields.includes("url") && (before.ordered || draft.ordered)) await retryFrontOfLine(tx, id);
    if (fields.includes("url") || fields.includes("status")) {
      const data = before.status === "DISABLED" || fields.includes("url") ? FRESH_START : CLOSED_BREAKER;
      await tx.lane.update({ where: { webhookId: id }, data });
    }
    const { status } = draft;
    const details = {
      fields,
      ...(fields.includes("url") && urlDetails("url", url)),
      ...(fields.includes("status") && { status }),
      ...(profile && { profile: profile.name, newSecret: secret !== undefined }),
    };
    await audit(tx, ctx, "webhook.updated", webhookAsTarget(draft), details);
    await followRotations(tx, ctx, id);
    return secret;
  });
  await ctx.wakeLanes([id]);
  return { ...(await viewWebhook(ctx, id)), secret };
}
