import { setTimeout as sleep } from "node:timers/promises";
import { findLateSchemaProblems } from "@/lib/configuration/event-types/enforced-schemas";
import { endErasedDeliveries } from "@/lib/delivery/erasure/erase-event-data";
import { unsent, type Attempt, type AttemptResult } from "@/lib/delivery/sending/attempt";
import { needsPreparing, prepareAttempt } from "@/lib/delivery/sending/prepare-attempt";
import { sendAttempt } from "@/lib/delivery/sending/send-attempt";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { AppError, invalid } from "@/lib/foundation/errors";
import { publicId } from "@/lib/foundation/ids/public-id";
import { timeOfId } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { STATUS } from "@/lib/wire/delivery-status";
import { reportAttempt } from "../recording/attempt-report";
import { outcomeOf, skipOf, type Outcome } from "../recording/outcome";
import type { Traces } from "../recording/traces";
import type { DueDelivery } from "../sql/select-due";
import type { FreshConfig } from "./fresh-config";
import type { LaneStore } from "./lane-store";
import type { Lease } from "./lease";

const RECORD_AGAIN_MS = 250;
const FAULT_DELAY_SECONDS = 60;

export interface LaneContext {
  readonly host: { services: Services; store: LaneStore; traces: Traces | null };
  readonly lease: Lease;
  readonly config: FreshConfig;
  unrecordedFailures: number;
  /** Of the last body that a transformation made. The next request is expected to hold as much. */
  transformedBytes: number;
}

/** Whether reading a configuration failed because its tenant was erased under the lane. */
export function isErasedWebhook(error: unknown): boolean {
  return error instanceof AppError && error.kind === "not_found";
}

/** Null if the webhook was paused or disabled, the event erased or the lane lost, while this delivery waited. */
async function configToSendWith(
  { host, lease, config }: LaneContext,
  delivery: DueDelivery,
): Promise<SendingConfig | null> {
  for (;;) {
    const fresh = config.peek() ?? (await config.get());
    if (fresh.status !== "ENABLED" || !lease.isHeld()) return null;
    // Erasing raises the version, so while that is as the delivery was read with, there is nothing to ask.
    if (Number(fresh.version) <= Number(delivery.version)) return fresh;
    if (await host.store.isErased(delivery)) return null;
    delivery.version = fresh.version;
  }
}

/** What was prepared before an edit mustn't go out after it: a function's headers may be for its URL alone. */
function preparesAlike(one: SendingConfig, other: SendingConfig): boolean {
  return one.url === other.url && one.transform === other.transform && one.filter?.json === other.filter?.json;
}

async function attempt(context: LaneContext, delivery: DueDelivery, isProbe: boolean): Promise<Outcome | null> {
  const { lease, host } = context;
  const { services, store } = host;
  if (delivery.caveat === "erased") return endErasedDeliveries(services.pool, delivery.eventId).then(() => null);
  if (delivery.status === STATUS.RETRY_FAILED) await store.markRetrying(delivery);
  const data = delivery.data ?? (await store.readPayload(delivery));
  // The delivery outlives its request, until it is recorded.
  delivery.data = null;
  if (!data) return null;
  const { type, apiVersion, idempotencyKey } = delivery;
  const { tenantId } = lease.job.data;
  const misfit =
    delivery.caveat === "needs schema check" &&
    (await findLateSchemaProblems(services, { tenantId, type, data, storedAt: timeOfId(delivery.eventId) }));
  let config = await configToSendWith(context, delivery);
  if (!config) return null;

  const occurredAt = new Date(Math.round(delivery.occurredAtMs));
  const event = { id: publicId("event", delivery.eventId), type, occurredAt, apiVersion, idempotencyKey, data };
  const published = { deliveryId: delivery.id, attempt: delivery.attempts + 1, event, signal: lease.signal };
  function conclude(used: SendingConfig, result: AttemptResult): Outcome {
    // The retry policy may have been edited while the request was in flight.
    const retry = context.config.lastRead ?? used;
    const isKnownHealthy = context.unrecordedFailures === 0 && context.config.peek()?.isHealthy === true;
    return outcomeOf(services.keyring, used, delivery, result, { jobId: lease.job.id, retry, isProbe, isKnownHealthy });
  }
  if (misfit) return conclude(config, unsent(config, published, "schema_mismatch", invalid(misfit).message));
  const preparedWith = config;
  async function readAgain(): Promise<SendingConfig | null> {
    const fresh = await configToSendWith(context, delivery);
    return fresh && preparesAlike(preparedWith, fresh) ? fresh : null;
  }
  let toSend: Attempt = published;
  if (needsPreparing(config)) {
    const prepared = await prepareAttempt(services, config, published);
    if ("skipReason" in prepared) return skipOf(config, delivery, prepared, { jobId: lease.job.id, isProbe });
    if ("last" in prepared) return conclude(config, prepared);
    const fresh = await readAgain();
    if (!fresh) return null;
    [config, toSend] = [fresh, prepared];
  }
  context.transformedBytes = toSend.transformed?.body.length ?? 0;

  const result = await sendAttempt(services.egress, config, toSend, readAgain);
  return result && conclude(config, result);
}

/** An outcome that isn't recorded means a repeat for the receiver, so this outlasts a short outage of the database. */
async function record({ host, lease, config }: LaneContext, outcome: Outcome): Promise<void> {
  for (;;) {
    try {
      if (await host.store.record(outcome)) config.invalidate();
      return;
    } catch (error) {
      if (!isTransient(error) || !lease.isHeld()) throw error;
      // So the lane starts nothing more, which might have to be repeated too, until the database answers.
      config.invalidate();
      await sleep(RECORD_AGAIN_MS);
    }
  }
}

function isTransient(error: unknown): boolean {
  // A deadlock or a lock timeout.
  return isDatabaseUnavailable(error) || /^(40P01|55P03)$/.test(String((error as { code?: string }).code));
}

/**
 * Sends one delivery and records what came of it. `onOutcome` is told before it is recorded. Answers with the
 * time until it is due again, unless it is finished. Never rejects: a fault of ours uses no attempt and puts off this
 * delivery alone.
 */
export async function deliver(
  context: LaneContext,
  delivery: DueDelivery,
  isProbe: boolean,
  onOutcome: (outcome: Outcome) => void,
): Promise<number | undefined> {
  const { lease, host } = context;
  const { services, store } = host;
  let failures = 0;
  try {
    const outcome = await attempt(context, delivery, isProbe);
    if (!outcome) {
      if (lease.isHeld()) await store.putBack(delivery, 0);
      return 0;
    }
    failures = Number(outcome.error !== null);
    context.unrecordedFailures += failures;
    onOutcome(outcome);
    await record(context, outcome);
    reportAttempt(services, lease.job.data.tenantId, delivery, outcome);
    host.traces?.addSpan(lease.job.data.tenantId, delivery, outcome);
    return outcome.waitMs;
  } catch (err) {
    if (!lease.isHeld() || isDatabaseUnavailable(err) || isErasedWebhook(err)) return 0;
    services.log.error(
      { err, deliveryId: publicId("delivery", delivery.id) },
      "Couldn't handle a delivery, so it is put off",
    );
    await store.putBack(delivery, FAULT_DELAY_SECONDS).catch(() => lease.lose());
    return 0;
  } finally {
    context.unrecordedFailures -= failures;
  }
}
