import type { TenantContext } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import type { BulkReplay } from "@/lib/db/generated/client";
import type { Transaction } from "@/lib/db/prisma";
import { firstIdAt, newId } from "@/lib/ids/ulid";
import type { ReplayFilter, ReplayPreview } from "./replay-schemas";
import { countMatches } from "./sql/count-matches";
import { replayValues } from "./sql/replay-matches";

export type Matches = Awaited<ReturnType<typeof countMatches>>;

export function findMatches({ pool, tenant }: TenantContext, filter: ReplayFilter): Promise<Matches> {
  return countMatches(pool, ...replayValues(tenant.id, filter));
}

export function sumOf(matches: Matches): number {
  return matches.reduce((sum, { count }) => sum + count, 0);
}

export async function previewReplay(ctx: TenantContext, filter: ReplayFilter): Promise<ReplayPreview> {
  const matches = await findMatches(ctx, filter);
  const replayable = matches.filter(({ isDisabled }) => !isDisabled);
  return { count: sumOf(replayable), webhooks: replayable.length, skipped: sumOf(matches) - sumOf(replayable) };
}

/** Notes what is to be done. The workers do it, a step at a time. */
export async function addReplay(
  tx: Transaction,
  ctx: TenantContext,
  filter: ReplayFilter,
  matches: Matches,
): Promise<BulkReplay> {
  const id = newId();
  const total = sumOf(matches);
  const nothingToDo = total === 0 && ({ status: "COMPLETED", finishedAt: new Date() } as const);
  const replay = await tx.bulkReplay.create({
    data: { id, tenantId: ctx.tenant.id, filter, total, ...nothingToDo },
  });
  const afterId = firstIdAt(new Date(0));
  await tx.bulkReplayCursor.createMany({
    data: matches.map(({ webhookId }) => ({ replayId: id, webhookId, afterId })),
  });
  await audit(tx, ctx, "replay.started", { kind: "replay", id }, { total });
  return replay;
}

export async function startReplay(ctx: TenantContext, filter: ReplayFilter): Promise<BulkReplay> {
  const matches = (await findMatches(ctx, filter)).filter(({ isDisabled }) => !isDisabled);
  return ctx.db.$transaction((tx) => addReplay(tx, ctx, filter, matches));
}
