import { announceDeadLetters } from "@/lib/delivery/history/announce-dead-letters";
import { lockWebhooks, updateHealth } from "@/lib/delivery/receiver-health/update-health";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { inTransaction, type Sql } from "@/lib/foundation/db/statement";
import type { Services } from "@/lib/runtime/services";
import { STATUS } from "@/lib/wire/delivery-status";
import type { HealthEvent } from "@/lib/wire/receiver-health";
import type { Attempted, Outcome } from "./outcome";
import { recordOutcomes } from "./record-outcomes";

const MAX_BATCH = 2000;
const GATHER_MS = 50;

/** Resolves once the outcome is committed, with whether it has changed how its webhook is sent to. */
export type Recorder = (outcome: Outcome) => Promise<boolean>;

/** For a transaction. Answers with the webhooks that are now sent to in another way. */
async function recordWithHealth(sql: Sql, outcomes: Outcome[]): Promise<Set<string>> {
  const telling = outcomes.filter((outcome): outcome is Attempted => outcome.changesHealth);
  const locked = await lockWebhooks(sql, [...new Set(telling.map(({ webhookId }) => webhookId))]);
  const webhooks = new Map(locked.map((webhook) => [webhook.id, webhook]));
  for (const outcome of telling) {
    if (outcome.urlId === webhooks.get(outcome.webhookId)?.urlId) continue;
    // An answer counts only for the URL that gave it. What failed there goes to the new one now.
    Object.assign(outcome, { healthEvent: undefined }, outcome.error && { status: STATUS.RETRY_FAILED, waitMs: 0 });
  }

  const { recordedIds, deadLetters } = await recordOutcomes(sql, outcomes);
  await announceDeadLetters(sql, deadLetters);
  const events = new Map<string, HealthEvent[]>(locked.map(({ id }) => [id, []]));
  const recorded = new Set(recordedIds);
  for (const { id, webhookId, healthEvent } of telling) {
    if (healthEvent && recorded.has(id)) events.get(webhookId)?.push(healthEvent);
  }
  return updateHealth(sql, webhooks, events);
}

export function createRecorder({ hotPool }: Services): Recorder {
  async function record(outcomes: Outcome[]): Promise<boolean[]> {
    if (outcomes.every(({ error, changesHealth }) => error === null && !changesHealth)) {
      await recordOutcomes(hotPool, outcomes);
      return outcomes.map(() => false);
    }
    const changed = await inTransaction(hotPool, (client) => recordWithHealth(client, outcomes));
    return outcomes.map(({ webhookId }) => changed.has(webhookId));
  }
  const atOnce = createBatcher(record, { capacity: MAX_BATCH });
  // Run back to back, the statement's fixed cost would take a core under load.
  const gathered = createBatcher(record, { capacity: MAX_BATCH, restMs: () => GATHER_MS });
  return (outcome) => (outcome.isAwaited ? atOnce : gathered)(outcome);
}
