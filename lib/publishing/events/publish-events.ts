import { setTimeout as sleep } from "node:timers/promises";
import type { TenantContext } from "@/lib/accounts/access/context";
import { KEY_REFUSED } from "@/lib/accounts/api-keys/authenticate-key";
import { inTransaction, statement } from "@/lib/foundation/db/statement";
import { DATABASE_TIMEOUT_MS } from "@/lib/foundation/db/unavailable";
import { invalid } from "@/lib/foundation/errors";
import { admit, inTenantsTurn } from "./admission";
import { answerRepeats, KEY_BUSY } from "./answer-repeats";
import { countThatFit, MAX_DELIVERIES_AT_ONCE } from "./count-deliveries";
import type { PublishInput } from "./event-schemas";
import { prepareEvents, type FieldNamer } from "./prepare-events";
import { isLockTimeout, storeEvents, type NewEvent, type StoredEvent } from "./store-events";
import { storeSingle } from "./store-single";

export interface Published {
  events: StoredEvent[];
  /** False when every event was a repeat, so that nothing will be sent. */
  isNew: boolean;
}

const selectIfKeyIsBusy = statement<[tenantId: string, key: NewEvent["idempotencyKey"]]>(
  "select-if-key-is-busy",
  "select where hookwright.key_is_busy($1, $2)",
);

function blameKey(error: unknown): never {
  throw isLockTimeout(error) ? KEY_BUSY : error;
}

/** Asks ever less often. Waiting in the database would take a connection for each publish that does. */
async function waitForKey(ctx: TenantContext, { tenantId, idempotencyKey }: NewEvent, deadline: number): Promise<void> {
  for (let pauseMs = 20; performance.now() < deadline; pauseMs *= 2) {
    await sleep(Math.min(pauseMs, deadline - performance.now()));
    const busy = await inTenantsTurn(ctx, tenantId, () => selectIfKeyIsBusy(ctx.pool, tenantId, idempotencyKey));
    if (busy.length === 0) return;
  }
  throw KEY_BUSY;
}

async function publishSingle(ctx: TenantContext, input: PublishInput): Promise<Published> {
  const fieldName: FieldNamer = (_index, field) => field;
  const [event] = (await prepareEvents(ctx, [input], fieldName)) as [NewEvent];
  const publisherKeyId = "keyId" in ctx.actor ? ctx.actor.keyId : undefined;
  const deadline = performance.now() + DATABASE_TIMEOUT_MS;
  for (;;) {
    const outcome = await storeSingle(ctx, { event, publisherKeyId });
    if (!("reason" in outcome)) return { events: [outcome], isNew: true };
    if (outcome.reason === "revoked") throw KEY_REFUSED;
    if (outcome.reason === "repeat") break;
    await waitForKey(ctx, event, deadline);
  }
  const events = await inTenantsTurn(ctx, event.tenantId, () => answerRepeats(ctx.pool, [event], [], fieldName));
  return { events, isNew: false };
}

/**
 * Resolves only once the event and its deliveries are committed. The statement that stores them checks the actor's key
 * and reads the tenant's settings, so `ctx` may be an old one.
 */
export function publishEvent(ctx: TenantContext, input: PublishInput): Promise<Published> {
  return admit(ctx, ctx.tenant.id, [input.data.bytes], () => publishSingle(ctx, input)).catch(blameKey);
}

/** All or none, in a transaction of their own. */
export function publishBatch(ctx: TenantContext, inputs: PublishInput[]): Promise<Published> {
  const fieldName: FieldNamer = (index, field) => `events.${index}.${field}`;

  async function store(events: NewEvent[]): Promise<Published> {
    const fitting = await countThatFit(ctx.pool, events);
    if (fitting < events.length) {
      const limit = MAX_DELIVERIES_AT_ONCE.toLocaleString("en");
      throw invalid({ events: `These would make over ${limit} deliveries. Send ${fitting} or fewer at a time.` });
    }
    return inTransaction(ctx.pool, async (client) => {
      const stored = await storeEvents(client, events);
      return { events: await answerRepeats(client, events, stored, fieldName), isNew: stored.some(Boolean) };
    });
  }

  const payloads = inputs.map(({ data }) => data.bytes);
  return admit(ctx, ctx.tenant.id, payloads, async () => {
    const events = await prepareEvents(ctx, inputs, fieldName);
    return inTenantsTurn(ctx, ctx.tenant.id, () => store(events));
  }).catch(blameKey);
}
