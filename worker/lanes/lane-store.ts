import { announceDeadLetters } from "@/lib/delivery/history/announce-dead-letters";
import { readSendingConfigs, type SendingConfig } from "@/lib/delivery/sending/sending-config";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { inTransaction, statement } from "@/lib/foundation/db/statement";
import type { LaneAddress } from "@/lib/foundation/jobs/queues";
import type { Services } from "@/lib/runtime/services";
import { createRecorder, type Recorder } from "../recording/recorder";
import { endWaiting } from "../sql/end-waiting";
import {
  ASKING_LANES,
  selectDue,
  selectPayloads,
  selectProbe,
  selectUnerased,
  type DueDelivery,
} from "../sql/select-due";
import { markRetrying, putBack } from "../sql/update-deliveries";
import type { LaneJob } from "./lease";

interface DueRequest extends LaneAddress {
  limit: number;
  ordered: boolean;
  inFlight: string[];
}

/** The database as one lane sees it. Behind each call, one statement serves all the lanes that are asking. */
export interface LaneStore {
  /** Each tenant's configuration version. */
  readVersions(tenantIds: string[]): Promise<Map<string, string>>;
  readConfig(webhookId: string): Promise<SendingConfig>;
  readDue(request: DueRequest): Promise<DueDelivery[]>;
  /** The same for one delivery that goes alone. */
  readProbe(request: DueRequest): Promise<DueDelivery[]>;
  readPayload(delivery: DueDelivery): Promise<Buffer | undefined>;
  /** Whether its event has lost its data, or is gone. */
  isErased(delivery: DueDelivery): Promise<boolean>;
  markRetrying(delivery: DueDelivery): Promise<void>;
  putBack(delivery: DueDelivery, delaySeconds: number): Promise<void>;
  record: Recorder;
  /** Ends some of a disabled webhook's waiting deliveries. True if there may be more. */
  endWaiting(job: LaneJob, inFlight: string[]): Promise<boolean>;
}

const ENDED_AT_ONCE = 1000;

const selectVersions = statement<[tenantIds: string[]], { id: string; version: string }>(
  "select-configuration-versions",
  "select id, configuration_version as version from hookwright.tenant where id = any($1::uuid[])",
);

export function createLaneStore(services: Services): LaneStore {
  const { pool, hotPool } = services;

  async function readDue(requests: DueRequest[]): Promise<DueDelivery[][]> {
    const rows = await selectDue(
      hotPool,
      ...ASKING_LANES.values(requests),
      requests.flatMap(({ inFlight }) => inFlight),
    );
    const byLane = Map.groupBy(rows, ({ webhookId }) => webhookId);
    return requests.map(({ webhookId }) => byLane.get(webhookId) ?? []);
  }

  async function readPayloads(deliveries: DueDelivery[]): Promise<(Buffer | undefined)[]> {
    const rows = await selectPayloads(
      pool,
      deliveries.map(({ eventId }) => eventId),
    );
    const payloads = new Map(rows.map(({ id, data }) => [id, data]));
    return deliveries.map(({ eventId }) => payloads.get(eventId));
  }

  async function areErased(deliveries: DueDelivery[]): Promise<boolean[]> {
    const eventIds = deliveries.map(({ eventId }) => eventId);
    const unerased = new Set((await selectUnerased(pool, eventIds)).map(({ id }) => id));
    return eventIds.map((id) => !unerased.has(id));
  }

  async function markAll(deliveries: DueDelivery[]): Promise<void> {
    await markRetrying(
      pool,
      deliveries.map(({ id }) => id),
      deliveries.map(({ attempts }) => attempts),
    );
  }

  // One at a time, so that many disabled webhooks can't take every connection from the live ones.
  async function endSome(lanes: { job: LaneJob; inFlight: string[] }[]): Promise<boolean[]> {
    const [{ job, inFlight }] = lanes as [(typeof lanes)[number]];
    const count = await inTransaction(pool, async (client) => {
      const ended = await endWaiting(client, job.data.webhookId, job.id, inFlight, ENDED_AT_ONCE);
      await announceDeadLetters(client, ended);
      return ended.length;
    });
    return [count === ENDED_AT_ONCE];
  }
  const endInTurn = createBatcher(endSome, { capacity: 1 });

  const readDueBatched = createBatcher(readDue, { capacity: 4000, weigh: ({ limit }) => limit });

  async function readProbe(request: DueRequest): Promise<DueDelivery[]> {
    const { ordered, webhookId, inFlight } = request;
    const chosen = ordered ? [] : await selectProbe(pool, webhookId, inFlight);
    return chosen.length > 0 ? chosen : readDueBatched(request);
  }

  return {
    async readVersions(tenantIds) {
      const rows = await selectVersions(hotPool, [...new Set(tenantIds)]);
      return new Map(rows.map(({ id, version }) => [id, version]));
    },
    readConfig: createBatcher((ids: string[]) => readSendingConfigs(services, ids), { capacity: 500 }),
    readDue: readDueBatched,
    readProbe,
    readPayload: createBatcher(readPayloads, { capacity: 4 * 1024 * 1024, weigh: ({ size }) => size }),
    isErased: createBatcher(areErased, { capacity: 1000 }),
    markRetrying: createBatcher(markAll, { capacity: 1000 }),
    putBack: async ({ id, attempts }, delaySeconds) => void (await putBack(pool, id, attempts, delaySeconds)),
    record: createRecorder(services),
    endWaiting: (job, inFlight) => endInTurn({ job, inFlight }),
  };
}
