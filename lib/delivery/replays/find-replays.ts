import type { TenantContext } from "@/lib/accounts/access/context";
import { readLaneStates, waitReasonOf, type LaneState } from "@/lib/delivery/history/wait-reasons";
import type { BulkReplay, ReplayKind, ReplayStatus } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { notFound } from "@/lib/foundation/errors";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import type { WaitReason } from "@/lib/wire/delivery-status";
import type { ReplayView } from "./replay-schemas";
import type { BackfillFilter } from "./sql/missed-events";
import { selectOpenCursors, type OpenCursor } from "./sql/select-open-cursors";

export const AUDITED_AS = { REPLAY: "replay", BACKFILL: "backfill" } as const;

/** A replay waits for whatever holds back the last delivery that it handed over. */
function reasonOf({ isCutShort, afterId }: OpenCursor, lane: LaneState): WaitReason {
  if (isCutShort) return "disabled";
  return waitReasonOf(lane, lane.now, lane.front.length === 0 || lane.front.includes(afterId));
}

async function toViews({ pool }: TenantContext, replays: BulkReplay[]): Promise<ReplayView[]> {
  if (replays.length === 0) return [];
  const cursors = await selectOpenCursors(
    pool,
    replays.map(({ id }) => id),
  );
  const lanes = await readLaneStates(
    pool,
    cursors.map(({ webhookId }) => webhookId),
  );
  return replays.map((replay) => ({
    ...replay,
    webhookCode: replay.kind === "BACKFILL" ? (replay.filter as BackfillFilter).code : null,
    heldUpBy: cursors
      .filter(({ replayId }) => replayId === replay.id)
      .map((cursor) => ({ ...cursor, reason: reasonOf(cursor, lanes.get(cursor.webhookId) as LaneState) }))
      .filter(({ reason }) => reason !== "sending"),
  }));
}

export async function toReplayView(ctx: TenantContext, replay: BulkReplay): Promise<ReplayView> {
  const [view] = await toViews(ctx, [replay]);
  return view as ReplayView;
}

export async function findReplay(db: Transaction, tenantId: string, id: string): Promise<BulkReplay> {
  const replay = await db.bulkReplay.findFirst({ where: { id, tenantId } });
  if (!replay) throw notFound("replay");
  return replay;
}

export async function viewReplay(ctx: TenantContext, id: string): Promise<ReplayView> {
  return toReplayView(ctx, await findReplay(ctx.db, ctx.tenant.id, id));
}

export async function listReplays(
  ctx: TenantContext,
  query: PageQuery & { status?: ReplayStatus; kind?: ReplayKind },
): Promise<Page<ReplayView>> {
  const rows = await ctx.db.bulkReplay.findMany(
    pageArguments(query, { tenantId: ctx.tenant.id, status: query.status, kind: query.kind }),
  );
  return toPage(await toViews(ctx, rows), query);
}
