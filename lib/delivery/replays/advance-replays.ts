import { setTimeout as sleep } from "node:timers/promises";
import type { BulkReplay } from "@/lib/foundation/db/generated/client";
import { statement } from "@/lib/foundation/db/statement";
import type { Services } from "@/lib/runtime/services";
import { takeBackfillStep } from "./backfill";
import { releaseStep } from "./sql/release-step";
import { replayValues, type StoredFilter } from "./sql/replay-matches";
import { selectReadyCursors } from "./sql/select-ready-cursors";

// One replay's turn is short, so that a huge one doesn't keep the others waiting.
const WEBHOOKS_PER_TURN = 50;
const ROUND_PAUSE_MS = 50;
const QUIET_ROUNDS = 10;

const endIfOver = statement<[replayId: string]>(
  "end-replay-if-over",
  `update hookwright.bulk_replay set finished_at = now(), status = case
     when exists (select from hookwright.bulk_replay_cursor where replay_id = $1) then 'INCOMPLETE' else 'COMPLETED'
   end::hookwright.replay_status
   where id = $1 and status = 'RUNNING'
     and not exists (select from hookwright.bulk_replay_cursor where replay_id = $1 and not is_cut_short)`,
);

/** Answers whether anything moved. */
async function advance(services: Services, replay: BulkReplay): Promise<boolean> {
  const { db, pool, wakeLanes } = services;
  const { id, tenantId, kind, filter } = replay;
  const ready = await selectReadyCursors(pool, id, WEBHOOKS_PER_TURN);
  for (const { webhookId, afterId, next } of ready) {
    const where = { replayId: id, webhookId };
    if (next === "done") await db.bulkReplayCursor.deleteMany({ where });
    else if (next === "cut_short") await db.bulkReplayCursor.updateMany({ where, data: { isCutShort: true } });
    else if (kind === "BACKFILL") await takeBackfillStep(services, replay, afterId);
    else await releaseStep(pool, ...replayValues(tenantId, { ...(filter as StoredFilter), webhookId }), id, afterId);
  }
  await wakeLanes(ready.filter(({ next }) => next === "step").map(({ webhookId }) => webhookId));
  await endIfOver(pool, id);
  return ready.length > 0;
}

/** Across tenants: feeds the running replays to their webhooks, for as long as those keep up. */
export async function advanceReplays(services: Services, signal: AbortSignal): Promise<void> {
  const moving = new Set<string>();
  for (let round = 0, quiet = 0; quiet < QUIET_ROUNDS && !signal.aborted; round++, quiet++) {
    const running = await services.db.bulkReplay.findMany({ where: { status: "RUNNING" } });
    if (running.length === 0) return;
    // A replay may stand still for days, as behind a pause, so those are looked at less often.
    for (const replay of running.filter(({ id }) => moving.has(id) || round % QUIET_ROUNDS === 0)) {
      if (!(await advance(services, replay))) continue;
      moving.add(replay.id);
      quiet = 0;
    }
    await sleep(ROUND_PAUSE_MS);
  }
}
