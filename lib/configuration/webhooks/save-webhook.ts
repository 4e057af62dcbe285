import type { TenantContext } from "@/lib/accounts/access/context";
import { findProfile } from "@/lib/configuration/profile-store/find-profiles";
import type { StoredUrl } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { storeUrl } from "@/lib/foundation/encryption/stored-urls";
import { newToken } from "@/lib/foundation/encryption/tokens";
import { conflict, refuseIfAny, type FieldProblems } from "@/lib/foundation/errors";
import { withoutRepeats } from "@/lib/foundation/schemas/fields";
import type { WebhookDraft } from "./draft-webhook";
import { findClash } from "./find-clash";
import { sealHeaders, sealTransform } from "./fixed-headers";

export const NO_SUCH_PROFILE = "No profile has this name.";

/** What only the database can show to be wrong. */
export async function referenceProblems(
  tx: Transaction,
  tenantId: string,
  draft: WebhookDraft,
): Promise<FieldProblems> {
  const problems: FieldProblems = {};
  const authConfigs = await tx.authConfig.findMany({ where: { tenantId, id: { in: draft.authConfigIds } } });
  draft.authConfigIds.forEach((id, index) => {
    if (!authConfigs.some((config) => config.id === id)) problems[`authConfigIds.${index}`] = "No such auth config.";
  });
  if (draft.apiKeyId && !(await tx.apiKey.findFirst({ where: { tenantId, id: draft.apiKeyId } }))) {
    problems.apiKeyId = "No such API key in this tenant.";
  }
  const profile = await findProfile(tx, draft.profile);
  if (!profile) problems.profile = NO_SUCH_PROFILE;
  const clash = profile && findClash(profile, { ...draft, headerNames: Object.keys(draft.headers) }, authConfigs);
  if (clash) problems[clash.field] = clash.problem;
  return problems;
}

async function refuseTakenCode(tx: Transaction, tenantId: string, { id, code }: WebhookDraft): Promise<void> {
  const others = await tx.$queryRaw<unknown[]>`
    select 1 from hookwright.tenant_webhook
    where tenant_id = ${tenantId}::uuid and lower(code collate "C") = ${code.toLowerCase()}
      and deleted_at is null and id <> ${id}::uuid`;
  if (others.length > 0) {
    throw conflict("code_taken", `Another webhook has the code ${code}.`, { code: "Another webhook has this code." });
  }
}

/**
 * Stores a new or changed webhook, or refuses it with the problems found so far and those that only the database shows.
 * Answers with its URL if that is new.
 */
export async function saveWebhook(
  tx: Transaction,
  ctx: TenantContext,
  draft: WebhookDraft,
  problems: FieldProblems,
  changed = Object.keys(draft),
): Promise<StoredUrl | null> {
  const tenantId = ctx.tenant.id;
  refuseIfAny({ ...(await referenceProblems(tx, tenantId, draft)), ...problems });
  await refuseTakenCode(tx, tenantId, draft);

  const { id: webhookId, url, headers, transform, authConfigIds, ...fields } = draft;
  // What is encrypted again would look changed to a revision.
  const newUrl = url !== null && changed.includes("url") ? await storeUrl(tx, ctx.keyring, tenantId, url) : null;
  // The platform's own tenant has only Hookwright's events, which `*` leaves out.
  if (ctx.tenant.isPlatform)
    fields.events = withoutRepeats(fields.events.map((each) => each.replace(/^\*$/, "hookwright.*")));
  const columns = {
    ...fields,
    urlId: url === null ? null : newUrl?.id,
    ...(changed.includes("transform") && { sealedTransform: sealTransform(ctx.keyring, webhookId, transform) }),
  };
  const sealed = sealHeaders(ctx.keyring, webhookId, headers);
  await tx.webhook.upsert({
    where: { id: webhookId },
    create: { id: webhookId, tenantId, ...columns, ...sealed, lane: { create: {} } },
    update: { ...columns, ...(changed.includes("headers") && sealed) },
    select: { id: true },
  });

  await tx.webhookAuthConfig.deleteMany({ where: { webhookId } });
  await tx.webhookAuthConfig.createMany({
    data: authConfigIds.map((authConfigId, position) => ({ webhookId, authConfigId, position })),
  });
  if (url === null) await tx.testInbox.createMany({ data: { webhookId, token: newToken() }, skipDuplicates: true });
  else await tx.testInbox.deleteMany({ where: { webhookId } });
  return newUrl;
}
