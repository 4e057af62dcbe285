import type { TenantContext } from "@/lib/accounts/access/context";
import type { Source } from "@/lib/foundation/db/generated/client";
import { publicId } from "@/lib/foundation/ids/public-id";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import { revisionOf } from "@/lib/foundation/schemas/revisions";
import { OUTCOMES, type RequestOutcome } from "./request-outcomes";
import { adapterPath, SOURCE_KINDS } from "./source-kinds";
import type { SourceRequestView, SourceView } from "./source-schemas";
import { editableFields, findSource, openCredentials } from "./stored-source";

export const SOURCE_PATH = "/api/v1/webhooks";

async function viewsOf({ db, settings, keyring }: TenantContext, sources: Source[]): Promise<SourceView[]> {
  const latest = await db.sourceRequest.groupBy({
    by: ["sourceId", "accepted"],
    where: { sourceId: { in: sources.map(({ id }) => id) } },
    _max: { receivedAt: true },
  });
  const lastAt = (id: string, accepted: boolean): Date | null =>
    latest.find((group) => group.sourceId === id && group.accepted === accepted)?._max.receivedAt ?? null;
  const deleted = await db.webhook.findMany({
    where: { id: { in: sources.flatMap(({ webhookId }) => webhookId ?? []) }, deletedAt: { not: null } },
    select: { id: true },
  });
  return sources.map((source) => ({
    ...source,
    category: SOURCE_KINDS[source.adapter].category,
    url: `${settings.publicUrl}${SOURCE_PATH}/${adapterPath(source.adapter)}/${publicId("source", source.id)}`,
    credentialNames: Object.keys(openCredentials(keyring, source)),
    webhookDeleted: deleted.some(({ id }) => id === source.webhookId),
    revision: revisionOf(editableFields(source)),
    lastAcceptedAt: lastAt(source.id, true),
    lastRefusedAt: lastAt(source.id, false),
  }));
}

export async function viewSource(ctx: TenantContext, id: string): Promise<SourceView> {
  const [view] = await viewsOf(ctx, [await findSource(ctx.db, ctx.tenant.id, id)]);
  return view as SourceView;
}

export async function listSources(ctx: TenantContext, query: PageQuery): Promise<Page<SourceView>> {
  const sources = await ctx.db.source.findMany(pageArguments(query, { tenantId: ctx.tenant.id }));
  return toPage(await viewsOf(ctx, sources), query);
}

export async function listSourceRequests(
  { db, tenant }: TenantContext,
  sourceId: string,
  { accepted, ...query }: PageQuery & { accepted?: boolean },
): Promise<Page<SourceRequestView>> {
  await findSource(db, tenant.id, sourceId);
  const rows = await db.sourceRequest.findMany(pageArguments(query, { sourceId, accepted }));
  const views = rows.map((row) => {
    const outcome = row.outcome as RequestOutcome;
    return { ...row, outcome, explanation: OUTCOMES[outcome].explanation, statusCode: OUTCOMES[outcome].status };
  });
  return toPage(views, query);
}
