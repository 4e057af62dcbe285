import type { Job } from "pg-boss";
import { announceDeadLetters } from "@/lib/delivery/history/announce-dead-letters";
import { readSendingConfigs, type SendingConfig } from "@/lib/delivery/sending/sending-config";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { inTransaction } from "@/lib/foundation/db/statement";
import { LANE_QUEUE, type LaneAddress } from "@/lib/foundation/jobs/queues";
import type { Services } from "@/lib/runtime/services";
import { createRecorder, type Recorder } from "../recording/recorder";
import { endWaiting } from "../sql/end-waiting";
import { parkLanes } from "../sql/park-lanes";
import { ASKING_LANES, selectDue, selectPayloads, type DueDelivery } from "../sql/select-due";
import { markRetrying, putBack, retryIfMoved } from "../sql/update-deliveries";
import { queueAndWake } from "./lane-jobs";

export type LaneJob = Job<LaneAddress>;

interface DueRequest extends LaneAddress {
  limit: number;
  ordered: boolean;
  inFlight: Set<string>;
}

/** The database as one lane sees it. Behind each call, one statement serves all the lanes that are asking. */
export interface LaneStore {
  /** Takes free lanes, the longest waiting first, but none of these tenants'. */
  fetch(batchSize: number, ignoreGroups: string[]): Promise<LaneJob[]>;
  readConfig(webhookId: string): Promise<SendingConfig>;
  readDue(request: DueRequest): Promise<DueDelivery[]>;
  readPayload(delivery: DueDelivery): Promise<Buffer | undefined>;
  markRetrying(delivery: DueDelivery): Promise<void>;
  putBack(delivery: DueDelivery, delaySeconds: number): Promise<void>;
  record: Recorder;
  /** For a retry that was earned at this URL. Null stands for a test inbox. */
  retryIfMoved(delivery: DueDelivery, urlId: string | null): Promise<void>;
  /** Ends some of a disabled webhook's waiting deliveries. True if there may be more. */
  endWaiting(job: LaneJob, inFlight: Set<string>): Promise<boolean>;
  /** Without `lookAgain`, the lane's work is left for the sweep. */
  release(lane: { job: LaneJob; lookAgain: boolean }): Promise<void>;
}

const ENDED_AT_ONCE = 1000;

export function createLaneStore(services: Services): LaneStore {
  const { pool, hotPool, boss } = services;

  async function readDue(requests: DueRequest[]): Promise<DueDelivery[][]> {
    const rows = await selectDue(
      hotPool,
      ...ASKING_LANES.values(requests),
      requests.flatMap(({ inFlight }) => [...inFlight]),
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

  async function markAll(deliveries: DueDelivery[]): Promise<void> {
    await markRetrying(
      pool,
      deliveries.map(({ id }) => id),
      deliveries.map(({ attempts }) => attempts),
    );
  }

  async function release(lanes: { job: LaneJob; lookAgain: boolean }[]): Promise<void> {
    await boss.deleteJob(
      LANE_QUEUE,
      lanes.map(({ job }) => job),
    );
    const webhookIds = lanes.filter(({ lookAgain }) => lookAgain).map(({ job }) => job.data.webhookId);
    await queueAndWake(services, await parkLanes(pool, webhookIds));
  }

  // One at a time, so that many disabled webhooks can't take every connection from the live ones.
  async function endSome(lanes: { job: LaneJob; inFlight: Set<string> }[]): Promise<boolean[]> {
    const [{ job, inFlight }] = lanes as [(typeof lanes)[number]];
    const count = await inTransaction(pool, async (client) => {
      const ended = await endWaiting(client, job.data.webhookId, job.id, [...inFlight], ENDED_AT_ONCE);
      await announceDeadLetters(client, ended);
      return ended.length;
    });
    return [count === ENDED_AT_ONCE];
  }
  const endInTurn = createBatcher(endSome, { capacity: 1 });

  // Our own connections rule out the bitmap scan with which, after a burst, each fetch sorts all the waiting lanes.
  const db = { executeSql: (text: string, values?: unknown[]) => pool.query(text, values) };

  return {
    fetch: (batchSize, ignoreGroups) => boss.fetch<LaneAddress>(LANE_QUEUE, { batchSize, ignoreGroups, db }),
    readConfig: createBatcher((ids: string[]) => readSendingConfigs(services, ids), { capacity: 500 }),
    readDue: createBatcher(readDue, { capacity: 4000, weigh: ({ limit }) => limit }),
    readPayload: createBatcher(readPayloads, { capacity: 4 * 1024 * 1024, weigh: ({ size }) => size }),
    markRetrying: createBatcher(markAll, { capacity: 1000 }),
    putBack: async ({ id, attempts }, delaySeconds) => void (await putBack(pool, id, attempts, delaySeconds)),
    record: createRecorder(services),
    retryIfMoved: async ({ id }, urlId) => void (await retryIfMoved(pool, id, urlId)),
    endWaiting: (job, inFlight) => endInTurn({ job, inFlight }),
    release: createBatcher(release, { capacity: 500 }),
  };
}
