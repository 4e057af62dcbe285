import type { TenantContext } from "@/lib/accounts/access/context";
import { findWebhook } from "@/lib/configuration/webhooks/find-webhook";
import type { BulkReplay, Tenant, Webhook } from "@/lib/foundation/db/generated/client";
import { inTransaction } from "@/lib/foundation/db/statement";
import { conflict } from "@/lib/foundation/errors";
import type { Services } from "@/lib/runtime/services";
import { toReplayView } from "./find-replays";
import type { BackfillPreview, BackfillRange, BackfillStart, ReplayView } from "./replay-schemas";
import { backfillStep, lockBackfills } from "./sql/backfill-step";
import { countMissed, missedValues, type BackfillFilter, type MissedValues } from "./sql/missed-events";
import { addReplay } from "./start-replay";

function valuesOf({ settings }: Services, tenant: Tenant, filter: BackfillFilter): MissedValues {
  return missedValues(tenant.id, tenant.retentionDays ?? settings.retentionDays, filter);
}

/** The range is closed in time, so that it never takes in what wasn't counted. */
async function countBackfill(
  ctx: TenantContext,
  { id: webhookId, code, events, apiKeyId }: Webhook,
  { since, until }: BackfillRange,
): Promise<BackfillPreview & { filter: BackfillFilter }> {
  const now = new Date();
  const countedAt = until && until < now ? until : now;
  const filter = { webhookId, code, events, apiKeyId, since: since.toISOString(), until: countedAt.toISOString() };
  const [missed] = await countMissed(ctx.pool, ...valuesOf(ctx, ctx.tenant, filter));
  return { count: missed?.count ?? 0, oldestCreatedAt: missed?.oldestCreatedAt ?? null, countedAt, filter };
}

export async function previewBackfill(ctx: TenantContext, id: string, range: BackfillRange): Promise<BackfillPreview> {
  return countBackfill(ctx, await findWebhook(ctx.db, ctx.tenant.id, id), range);
}

export async function startBackfill(ctx: TenantContext, webhookId: string, input: BackfillStart): Promise<ReplayView> {
  const webhook = await findWebhook(ctx.db, ctx.tenant.id, webhookId);
  if (webhook.status === "DISABLED") throw conflict("webhook_disabled", `Enable the webhook ${webhook.code} first.`);
  const { filter, count } = await countBackfill(ctx, webhook, input);
  const backfill = { kind: "BACKFILL" as const, filter, matches: [{ webhookId, count }] };
  return toReplayView(ctx, await ctx.db.$transaction((tx) => addReplay(tx, ctx, backfill, input.expectedCount)));
}

export async function takeBackfillStep(services: Services, replay: BulkReplay, afterId: string): Promise<void> {
  const filter = replay.filter as BackfillFilter;
  const tenant = await services.db.tenant.findUnique({ where: { id: replay.tenantId, status: { not: "ERASING" } } });
  if (!tenant) return;
  await inTransaction(services.pool, async (client) => {
    await lockBackfills(client, filter.webhookId);
    await backfillStep(client, ...valuesOf(services, tenant, filter), replay.id, afterId);
  });
}
