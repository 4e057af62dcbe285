import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { FILTERED_STATUSES } from "@/lib/delivery/history/matching-deliveries";
import type { BulkReplay, Prisma, ReplayKind } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { statement } from "@/lib/foundation/db/statement";
import { conflict } from "@/lib/foundation/errors";
import { firstIdAt, newId } from "@/lib/foundation/ids/ulid";
import { AUDITED_AS, toReplayView } from "./find-replays";
import type { ReplayFilter, ReplayPreview, ReplayStart, ReplayView } from "./replay-schemas";
import { IS_ERASED, REPLAY_MATCHES, replayValues, type ReplayValues } from "./sql/replay-matches";

export interface Match {
  webhookId: string;
  count: number;
  /** How many more would match but for their erased data. */
  erased: number;
  oldestCreatedAt: Date | null;
  isDisabled: boolean;
}

/** A replay's matches, by webhook. */
const countMatches = statement<ReplayValues, Match>(
  "count-replay-matches",
  `select webhook_id as "webhookId", count(*) filter (where not is_erased)::int as count,
     count(*) filter (where is_erased)::int as erased, min(created_at) filter (where not is_erased) as "oldestCreatedAt",
     (select status = 'DISABLED' from hookwright.tenant_webhook where id = matches.webhook_id) as "isDisabled"
   from (
     select d.webhook_id, d.created_at, ${IS_ERASED} as is_erased from ${FILTERED_STATUSES}, ${REPLAY_MATCHES} offset 0
   ) as matches
   group by webhook_id`,
);

export interface Count {
  /** As given, but closed in time, so that it never matches what wasn't counted. */
  filter: ReplayFilter & { finishedTo: Date };
  matches: Match[];
}

export async function countReplay({ db, pool, tenant }: TenantContext, given: ReplayFilter): Promise<Count> {
  // The database's clock, which is the one that deliveries finish by.
  const [{ now }] = await db.$queryRaw<[{ now: Date }]>`select now()`;
  const filter = { ...given, finishedTo: given.finishedTo && given.finishedTo < now ? given.finishedTo : now };
  return { filter, matches: await countMatches(pool, ...replayValues(tenant.id, filter)) };
}

export function sumOf(matches: Pick<Match, "count">[]): number {
  return matches.reduce((sum, { count }) => sum + count, 0);
}

export async function previewReplay(ctx: TenantContext, given: ReplayFilter): Promise<ReplayPreview> {
  const { filter, matches } = await countReplay(ctx, given);
  const replayable = matches.filter(({ count, isDisabled }) => count > 0 && !isDisabled);
  return {
    count: sumOf(replayable),
    webhooks: replayable.length,
    skipped: matches.reduce((sum, { count, erased }) => sum + count + erased, 0) - sumOf(replayable),
    countedAt: filter.finishedTo,
  };
}

interface NewReplay {
  kind?: ReplayKind;
  filter: Prisma.InputJsonObject;
  matches: Pick<Match, "webhookId" | "count">[];
}

/** Notes what is to be done. The workers do it, a step at a time. */
export async function addReplay(
  tx: Transaction,
  ctx: TenantContext,
  { kind = "REPLAY", filter, matches }: NewReplay,
  expectedCount = Infinity,
): Promise<BulkReplay> {
  const id = newId();
  const total = sumOf(matches);
  if (total > expectedCount) {
    throw conflict("count_changed", `${total} match by now, not ${expectedCount}, so none was sent.`);
  }
  const nothingToDo = total === 0 && ({ status: "COMPLETED", finishedAt: new Date() } as const);
  const replay = await tx.bulkReplay.create({
    data: { id, tenantId: ctx.tenant.id, kind, filter, total, ...nothingToDo },
  });
  const afterId = firstIdAt(new Date(0));
  await tx.bulkReplayCursor.createMany({
    data: matches
      .filter(({ count }) => count > 0)
      .map(({ webhookId, count }) => ({ replayId: id, webhookId, afterId, remaining: count })),
  });
  await audit(tx, ctx, `${AUDITED_AS[kind]}.started`, { kind: "replay", id }, { total });
  return replay;
}

export async function startReplay(ctx: TenantContext, { expectedCount, ...given }: ReplayStart): Promise<ReplayView> {
  const { filter, matches } = await countReplay(ctx, given);
  const count = { filter, matches: matches.filter(({ isDisabled }) => !isDisabled) };
  return toReplayView(ctx, await ctx.db.$transaction((tx) => addReplay(tx, ctx, count, expectedCount)));
}
