import { setTimeout as sleep } from "node:timers/promises";
import type { BulkReplay } from "@/lib/db/generated/client";
import type { Services } from "@/lib/runtime/services";
import { releaseStep } from "./sql/release-step";
import { replayValues, type StoredFilter } from "./sql/replay-matches";
import { selectReadyCursors } from "./sql/select-ready-cursors";

// One replay's turn is short, so that a huge one doesn't keep the others waiting.
const WEBHOOKS_PER_TURN = 50;
const ROUND_PAUSE_MS = 50;
const QUIET_ROUNDS = 10;

/** Answers whether anything moved. */
async function advance({ db, pool, wakeLanes }: Services, { id, tenantId, filter }: BulkReplay): Promise<boolean> {
  const ready = await selectReadyCursors(pool, id, WEBHOOKS_PER_TURN);
  for (const { webhookId, afterId, isDisabled } of ready) {
    if (isDisabled) await db.bulkReplayCursor.deleteMany({ where: { replayId: id, webhookId } });
    else await releaseStep(pool, ...replayValues(tenantId, { ...(filter as StoredFilter), webhookId }), id, afterId);
  }
  await wakeLanes(ready.map(({ webhookId }) => ({ tenantId, webhookId })));
  await db.bulkReplay.updateMany({
    where: { id, status: "RUNNING", cursors: { none: {} } },
    data: { status: "COMPLETED", finishedAt: new Date() },
  });
  return ready.length > 0;
}

/** Across tenants: feeds the running replays to their webhooks, for as long as those keep up. */
export async function advanceReplays(services: Services, signal: AbortSignal): Promise<void> {
  for (let quiet = 0; quiet < QUIET_ROUNDS && !signal.aborted; quiet++) {
    const running = await services.db.bulkReplay.findMany({ where: { status: "RUNNING" } });
    if (running.length === 0) return;
    for (const replay of running) if (await advance(services, replay)) quiet = 0;
    await sleep(ROUND_PAUSE_MS);
  }
}
