import pg from "pg";
import type { TenantContext } from "@/lib/accounts/access/context";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { perProcess } from "@/lib/runtime/per-process";
import { admit, withTenantsConnection } from "./admission";
import { answerRepeats, KEY_BUSY } from "./answer-repeats";
import type { PublishInput } from "./event-schemas";
import { prepareEvents, type FieldNamer } from "./prepare-events";
import { lanesOf, storeEvents, type NewEvent, type StoredEvent } from "./store-events";

export interface Published {
  events: StoredEvent[];
  /** False when every event was a repeat, so that nothing will be sent. */
  isNew: boolean;
}

const LOCK_NOT_AVAILABLE = "55P03";

function isLockTimeout(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE;
}

// Single publishes of all tenants share one statement and one commit, so it may wait only briefly for any one's key.
const storeShared = perProcess(({ hotPool }) =>
  createBatcher((events: NewEvent[]) => storeEvents(hotPool, events, "50ms"), {
    capacity: 8 * 1024 * 1024,
    weigh: ({ data }) => data.length + 8192,
    refusesWhenStalled: true,
  }),
);

/** All or none, in a transaction of their own. */
async function publishAlone(ctx: TenantContext, events: NewEvent[], fieldName: FieldNamer): Promise<Published> {
  const { stored, answers } = await withTenantsConnection(ctx, ctx.tenant.id, async (client) => {
    const stored = await storeEvents(client, events);
    return { stored, answers: await answerRepeats(client, events, stored, fieldName) };
  }).catch((error: unknown) => {
    throw isLockTimeout(error) ? KEY_BUSY : error;
  });
  void ctx.wakeLanes(lanesOf(ctx.tenant.id, stored));
  return { events: answers, isNew: stored.some(Boolean) };
}

async function publishShared(ctx: TenantContext, input: PublishInput): Promise<Published> {
  const fieldName: FieldNamer = (_index, field) => field;
  const events = await prepareEvents(ctx, [input], fieldName);
  try {
    const stored = await Promise.all(events.map(storeShared(ctx)));
    void ctx.wakeLanes(lanesOf(ctx.tenant.id, stored));
    return { events: await answerRepeats(ctx.pool, events, stored, fieldName), isNew: stored.some(Boolean) };
  } catch (error) {
    if (isLockTimeout(error)) return publishAlone(ctx, events, fieldName);
    throw error;
  }
}

/** Resolves only once the event and its deliveries are committed. */
export function publishEvent(ctx: TenantContext, input: PublishInput): Promise<Published> {
  return admit(ctx, ctx.tenant.id, [input.data.bytes], () => publishShared(ctx, input));
}

export function publishBatch(ctx: TenantContext, inputs: PublishInput[]): Promise<Published> {
  const fieldName: FieldNamer = (index, field) => `events.${index}.${field}`;
  const payloads = inputs.map(({ data }) => data.bytes);
  return admit(ctx, ctx.tenant.id, payloads, async () =>
    publishAlone(ctx, await prepareEvents(ctx, inputs, fieldName), fieldName),
  );
}
