import { announceDeadLetters } from "@/lib/delivery/history/announce-dead-letters";
import { disableWebhook } from "@/lib/delivery/receiver-health/disable-webhooks";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { inTransaction, type Sql } from "@/lib/foundation/db/statement";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";
import type { Services } from "@/lib/runtime/services";
import { STATUS } from "@/lib/wire/delivery-status";
import type { Outcome } from "./outcome";
import { recordOutcomes } from "./record-outcomes";

const BUSY_BATCH = 50;
const BUSY_REST_MS = 20;

/** Resolves once the outcome is committed, with whether the webhook's breaker is open. */
export type Recorder = (outcome: Outcome) => Promise<boolean>;

async function write(sql: Sql, outcomes: Outcome[]): Promise<{ openBreakers: Set<string>; toWake: LaneAddress[] }> {
  const toWake: LaneAddress[] = [];
  // Before the lane's row, which is the order that an edit locks them in.
  const gone = new Map(
    outcomes.filter((outcome) => outcome.disablesWebhook).map(({ webhookId, statusCode }) => [webhookId, statusCode]),
  );
  for (const [webhookId, statusCode] of gone) {
    toWake.push(
      ...(await disableWebhook(
        sql,
        webhookId,
        `The receiver answered ${statusCode}, which asks for no more requests.`,
      )),
    );
  }
  const { openBreakers, deadLetters } = await recordOutcomes(sql, outcomes);
  await announceDeadLetters(sql, deadLetters);
  return { openBreakers: new Set(openBreakers), toWake };
}

export function createRecorder({ hotPool, wakeLanes }: Services): Recorder {
  async function record(outcomes: Outcome[]): Promise<boolean[]> {
    // Only a dead letter brings further statements, and with them the need for a transaction.
    const hasDeadLetter = outcomes.some(({ status }) => status === STATUS.FAILED);
    const { openBreakers, toWake } = await (hasDeadLetter
      ? inTransaction(hotPool, (client) => write(client, outcomes))
      : write(hotPool, outcomes));
    void wakeLanes(toWake);
    return outcomes.map(({ webhookId }) => openBreakers.has(webhookId));
  }
  // Run back to back, the statement's fixed cost would take a core under load. Only outcomes that hold up no lane earn a
  // rest, and a short one: what waits for longer outlives V8's young generation.
  return createBatcher(record, {
    capacity: 2000,
    restMs: (batch) => (batch.filter(({ isAwaited }) => !isAwaited).length >= BUSY_BATCH ? BUSY_REST_MS : 0),
  });
}
