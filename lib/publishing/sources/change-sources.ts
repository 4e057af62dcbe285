import { z } from "zod";
import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import type { Source } from "@/lib/foundation/db/generated/client";
import { advisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { AppError, refuseIfAny, type FieldProblems } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { changedFields, refuseUnseenChanges } from "@/lib/foundation/schemas/revisions";
import { validate } from "@/lib/foundation/schemas/validate";
import { adapterPath, respellAdapter, SOURCE_KINDS } from "./source-kinds";
import type { CreateSourceInput, SourceView, UpdateSourceInput } from "./source-schemas";
import { editableFields, findSource, openCredentials, sealCredentials, sourceAsTarget } from "./stored-source";
import { viewSource } from "./view-sources";

/** Why a signed source can't take its secrets from this webhook. */
async function pluginWebhookProblems(db: Transaction, tenantId: string, id: string): Promise<FieldProblems> {
  const webhook = await db.webhook.findFirst({ where: { id, tenantId, deletedAt: null }, select: { profile: true } });
  if (!webhook) return { webhookId: "No such webhook in this tenant." };
  if (webhook.profile === "plugin") return {};
  return { webhookId: `Choose a webhook with the plugin profile. This one has ${webhook.profile}.` };
}

export async function createSource(ctx: TenantContext, input: CreateSourceInput): Promise<SourceView> {
  const { adapter, name = SOURCE_KINDS[adapter].title, allowedSourceIps = [] } = input;
  const id = newId();
  const tenantId = ctx.tenant.id;
  const webhookId = input.adapter === "signed" ? input.webhookId : null;
  const sealedCredentials = sealCredentials(ctx.keyring, id, input.credentials ?? {});

  await ctx.db.$transaction(async (tx) => {
    if (webhookId) refuseIfAny(await pluginWebhookProblems(tx, tenantId, webhookId));
    const source = await tx.source.create({
      data: { id, tenantId, adapter, name, sealedCredentials, allowedSourceIps, webhookId },
    });
    await audit(tx, ctx, "source.created", sourceAsTarget(source), { adapter: adapterPath(adapter) });
  });
  return viewSource(ctx, id);
}

function mergeCredentials(keyring: Keyring, source: Source, changes: object = {}): object {
  const schema = z.object({ credentials: SOURCE_KINDS[source.adapter].credentials });
  const merged = Object.entries({ ...openCredentials(keyring, source), ...changes });
  return validate(schema, { credentials: Object.fromEntries(merged.filter(([, value]) => value !== null)) })
    .credentials;
}

/** What is wrong with well-formed changes, given the source's adapter. */
export async function sourceChangeProblems(
  { db, keyring, tenant }: Pick<TenantContext, "keyring" | "tenant"> & { db: Transaction },
  id: string,
  { adapter, webhookId, credentials }: UpdateSourceInput,
): Promise<FieldProblems> {
  const source = await findSource(db, tenant.id, id);
  const problems: FieldProblems = {};
  if (adapter !== undefined && respellAdapter(adapter) !== source.adapter) {
    problems.adapter = "The adapter is fixed. Make a new source instead.";
  }
  if (webhookId && source.adapter !== "signed") problems.webhookId = "Only plugin/signed uses this field.";
  else if (webhookId) Object.assign(problems, await pluginWebhookProblems(db, tenant.id, webhookId));
  try {
    mergeCredentials(keyring, source, credentials);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    Object.assign(problems, error.fields);
  }
  return problems;
}

export async function updateSource(ctx: TenantContext, id: string, input: UpdateSourceInput): Promise<SourceView> {
  const { name, allowedSourceIps, webhookId, revision } = input;
  await ctx.db.$transaction(async (tx) => {
    await advisoryLock(tx, `source:${id}`);
    refuseIfAny(await sourceChangeProblems({ ...ctx, db: tx }, id, input));
    const source = await findSource(tx, ctx.tenant.id, id);
    const credentials = mergeCredentials(ctx.keyring, source, input.credentials);
    const before = { ...source, credentials: openCredentials(ctx.keyring, source) };
    const fields = changedFields(before, { name, allowedSourceIps, webhookId, credentials });
    if (fields.length === 0) return;
    refuseUnseenChanges(revision, editableFields(source), fields);
    const sealedCredentials = fields.includes("credentials")
      ? sealCredentials(ctx.keyring, id, credentials)
      : undefined;
    await tx.source.update({ where: { id }, data: { name, allowedSourceIps, webhookId, sealedCredentials } });
    await audit(tx, ctx, "source.updated", sourceAsTarget(source), { fields });
  });
  return viewSource(ctx, id);
}

/** The events that it published stay. */
export function deleteSource(ctx: TenantContext, id: string): Promise<void> {
  return ctx.db.$transaction(async (tx) => {
    await advisoryLock(tx, `source:${id}`);
    const source = await findSource(tx, ctx.tenant.id, id);
    await tx.source.delete({ where: { id } });
    await audit(tx, ctx, "source.deleted", sourceAsTarget(source));
  });
}
