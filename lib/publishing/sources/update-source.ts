import { z } from "zod";
import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import type { Source } from "@/lib/foundation/db/generated/client";
import { takeTurn, type Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { AppError, refuseIfAny, type FieldProblems } from "@/lib/foundation/errors";
import { changedFields, refuseUnseenChanges } from "@/lib/foundation/schemas/revisions";
import { validate } from "@/lib/foundation/schemas/validate";
import { editableFields, findSource, sourceAsTarget } from "./find-source";
import { pluginWebhookProblems } from "./plugin-webhook-problems";
import { respellAdapter, SOURCE_KINDS } from "./source-kinds";
import type { SourceView, UpdateSourceInput } from "./source-schemas";
import { openCredentials, sealCredentials } from "./stored-credentials";
import { viewSource } from "./view-sources";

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
    await takeTurn(tx, `source:${id}`);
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
