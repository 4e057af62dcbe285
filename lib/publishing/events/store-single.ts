// Single publishes of all tenants share one statement and one commit. What would make that statement slow goes to a
// queue of its tenant's own instead.

import type { Pool } from "pg";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { DATABASE_TIMEOUT_MS } from "@/lib/foundation/db/unavailable";
import { overloaded } from "@/lib/foundation/errors";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import { inTenantsTurn } from "./admission";
import { MAX_DELIVERIES_AT_ONCE } from "./count-deliveries";
import { isLockTimeout, offerEvents, type Offer, type SkippedEvent, type StoredEvent } from "./store-events";

type Outcome = StoredEvent | SkippedEvent;

// One tenant's part of a shared statement. Each takes the database a few milliseconds.
const SHARED_DELIVERIES = 128;
const SHARED_BYTES = 256 * 1024;
const SHARED_LOCK_TIMEOUT_MS = 2;
const MAX_QUEUED_DELIVERIES = 2 * MAX_DELIVERIES_AT_ONCE;

const TOO_HEAVY: SkippedEvent = { reason: "too_heavy", fanOut: 1 };

/** A statement holds 8 MiB, 1,000 events or 4,000 deliveries. */
const BATCHING = {
  capacity: 8 * 1024 * 1024,
  weigh: ({ event, maxDeliveries = 0 }: Offer) => event.data.length + 8192 + 2048 * maxDeliveries,
  refusesWhenStalled: true,
};

/** Keys that open transactions hold cost the other events one more statement, in which a wait may take `timeoutMs`. */
async function storeTogether(pool: Pool, offers: Offer[], timeoutMs: number): Promise<Outcome[]> {
  // `pool.query` would close the connection after a lock timeout.
  const client = await pool.connect();
  let isBroken = false;
  try {
    return await offerEvents(client, offers, { timeoutMs: SHARED_LOCK_TIMEOUT_MS }).catch((error: unknown) => {
      if (!isLockTimeout(error)) throw error;
      return offerEvents(client, offers, { timeoutMs, skipsBusyKeys: true });
    });
  } catch (error) {
    isBroken = !isLockTimeout(error);
    throw error;
  } finally {
    client.release(isBroken);
  }
}

async function storeForAllTenants(pool: Pool, offers: Offer[]): Promise<Outcome[]> {
  const light: Offer[] = [];
  for (const own of Map.groupBy(offers, ({ event }) => event.tenantId).values()) {
    let bytes = 0;
    for (const offer of own) {
      offer.maxDeliveries = Math.floor(SHARED_DELIVERIES / own.length);
      bytes += offer.event.data.length;
      if (bytes <= SHARED_BYTES && offer.maxDeliveries > 0) light.push(offer);
    }
  }
  let outcomes: Outcome[] = [];
  try {
    if (light.length > 0) outcomes = await storeTogether(pool, light, SHARED_LOCK_TIMEOUT_MS);
  } catch (error) {
    // It waits for something other than a key, and only the tenant whom that concerns should.
    if (!isLockTimeout(error)) throw error;
  }
  const outcomeOf = new Map(outcomes.map((outcome, index) => [light[index], outcome]));
  return offers.map((offer) => outcomeOf.get(offer) ?? TOO_HEAVY);
}

interface TenantQueue {
  store: (offer: Offer) => Promise<Outcome>;
  /** What the events in it are expected to make. */
  deliveries: number;
  /** The most that an event of its last statement made, which is the guess for the next. */
  fanOut: number;
}

function createTenantQueue(services: Services, tenantId: string, fanOut: number): TenantQueue {
  async function store(offers: Offer[]): Promise<Outcome[]> {
    const outcomes = await inTenantsTurn(services, tenantId, () =>
      storeTogether(services.pool, offers, DATABASE_TIMEOUT_MS),
    );
    queue.fanOut = Math.max(1, ...outcomes.map((each) => ("reason" in each ? each.fanOut : each.deliveries.length)));
    return outcomes;
  }
  const queue = { store: createBatcher(store, BATCHING), deliveries: 0, fanOut };
  return queue;
}

const writers = perProcess(({ hotPool }) => ({
  shared: createBatcher((offers: Offer[]) => storeForAllTenants(hotPool, offers), BATCHING),
  /** A tenant has one for as long as it holds an event. */
  queues: new Map<string, TenantQueue>(),
}));

async function storeInTenantsQueue(services: Services, offer: Offer, fanOut: number): Promise<Outcome> {
  const { queues } = writers(services);
  const { tenantId } = offer.event;
  const queue = queues.get(tenantId) ?? createTenantQueue(services, tenantId, fanOut);
  if (queue.deliveries >= MAX_QUEUED_DELIVERIES) throw overloaded();
  queues.set(tenantId, queue);
  queue.deliveries += fanOut;
  try {
    return await queue.store({ ...offer, maxDeliveries: fanOut });
  } finally {
    queue.deliveries -= fanOut;
    if (queue.deliveries === 0) queues.delete(tenantId);
  }
}

/** Stores an event together with others. Only the statement knows what an event weighs, so it may take several. */
export async function storeSingle(services: Services, offer: Offer): Promise<Outcome> {
  const { shared, queues } = writers(services);
  const queue = queues.get(offer.event.tenantId);
  let outcome = await (queue ? storeInTenantsQueue(services, offer, queue.fanOut) : shared({ ...offer }));
  while ("reason" in outcome && outcome.reason === "too_heavy") {
    outcome = await storeInTenantsQueue(services, offer, outcome.fanOut);
  }
  return outcome;
}
