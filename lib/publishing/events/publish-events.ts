import { setTimeout as sleep } from "node:timers/promises";
import { actsForPlatform } from "@/lib/accounts/access/enter-tenant";
import { KEY_REFUSED } from "@/lib/accounts/api-keys/authenticate-key";
import { refreshEnforcedSchemas } from "@/lib/configuration/event-types/enforced-schemas";
import { inTransaction, statement } from "@/lib/foundation/db/statement";
import { DATABASE_TIMEOUT_MS } from "@/lib/foundation/db/unavailable";
import { invalid, notFound } from "@/lib/foundation/errors";
import type { Services } from "@/lib/runtime/services";
import { admit, inTenantsTurn, shareOf } from "./admission";
import { allowanceOf, refuseWhatNeverFits, withinAllowance } from "./allowance";
import { answerRepeats, KEY_BUSY } from "./answer-repeats";
import { checkSchemas } from "./check-schemas";
import { countThatFit, MAX_DELIVERIES_AT_ONCE } from "./count-deliveries";
import type { PublishInput } from "./event-schemas";
import { findTenants, type PublisherContext } from "./find-tenants";
import { isRepeat, prepareEvents, type FieldNamer } from "./prepare-events";
import { isLockTimeout, offerEvents, type NewEvent, type SkippedEvent, type StoredEvent } from "./store-events";
import { storeSingle } from "./store-single";

export interface Published {
  events: StoredEvent[];
  /** Those that weren't repeats. */
  added: NewEvent[];
}

type Store = (events: NewEvent[], catalogueVersion: number) => Promise<Published>;

const CATALOGUE_CHANGED = new Error("The events were checked by an outdated catalogue.");

const FAILURES: Partial<Record<SkippedEvent["reason"], Error>> = {
  unauthorized: KEY_REFUSED,
  no_tenant: notFound("tenant"),
  catalogue_changed: CATALOGUE_CHANGED,
};

function throwIfFailed({ reason }: SkippedEvent): undefined {
  if (FAILURES[reason]) throw FAILURES[reason];
}

const selectIfKeyIsBusy = statement<[tenantId: string, key: NewEvent["idempotencyKey"]]>(
  "select-if-key-is-busy",
  "select where hookwright.key_is_busy($1, $2)",
);

/** Asks ever less often. Waiting in the database would take a connection for each publish that does. */
async function waitForKey(ctx: Services, { tenantId, idempotencyKey }: NewEvent, deadline: number): Promise<void> {
  for (let pauseMs = 20; performance.now() < deadline; pauseMs *= 2) {
    await sleep(Math.min(pauseMs, deadline - performance.now()));
    const busy = await inTenantsTurn(ctx, tenantId, () => selectIfKeyIsBusy(ctx.pool, tenantId, idempotencyKey));
    if (busy.length === 0) return;
  }
  throw KEY_BUSY;
}

async function withinLimits(
  ctx: PublisherContext,
  events: NewEvent[],
  store: () => Promise<Published>,
): Promise<Published> {
  const allowance = ctx.tenant && !actsForPlatform(ctx.actor) && allowanceOf(ctx.settings, ctx.tenant);
  if (!allowance) return store();
  const repeats = await Promise.all(events.map((event) => isRepeat(ctx, event)));
  const expected = events.filter((_, index) => !repeats[index]);
  await refuseWhatNeverFits(ctx, allowance, expected);
  return withinAllowance(ctx, allowance, expected, store);
}

/** The checks that a single event and a batch share. */
async function publish(
  ctx: PublisherContext,
  inputs: PublishInput[],
  fieldName: FieldNamer,
  store: Store,
): Promise<Published> {
  const tenantIds = await findTenants(ctx, inputs, fieldName);
  const payloads = inputs.map(({ data }) => data.bytes);
  return admit(ctx, shareOf(tenantIds), payloads, async () => {
    const events = await prepareEvents(ctx, inputs, tenantIds, fieldName);
    for (;;) {
      const catalogueVersion = await checkSchemas(ctx, events, fieldName);
      try {
        return await withinLimits(ctx, events, () => store(events, catalogueVersion));
      } catch (error) {
        if (error !== CATALOGUE_CHANGED) throw isLockTimeout(error) ? KEY_BUSY : error;
        await refreshEnforcedSchemas(ctx);
      }
    }
  });
}

/**
 * Resolves only once the event and its deliveries are committed. The statement that stores them checks the actor's key
 * and reads the tenant's settings. If `ctx` was recalled, it also refuses the key when the tenant has changed since.
 */
export function publishEvent(ctx: PublisherContext, input: PublishInput, isRecalled = false): Promise<Published> {
  const fieldName: FieldNamer = (_index, field) => field;
  const publisherKeyId = "keyId" in ctx.actor ? ctx.actor.keyId : undefined;

  return publish(ctx, [input], fieldName, async (events, catalogueVersion) => {
    const [event] = events as [NewEvent];
    const tenantVersion = isRecalled && event.tenantId === ctx.tenant?.id ? ctx.tenant.version : undefined;
    const deadline = performance.now() + DATABASE_TIMEOUT_MS;
    for (;;) {
      const outcome = await storeSingle(ctx, { event, publisherKeyId, tenantVersion, catalogueVersion });
      if (!("reason" in outcome)) return { events: [outcome], added: events };
      throwIfFailed(outcome);
      if (outcome.reason === "repeat") break;
      await waitForKey(ctx, event, deadline);
    }
    const first = await inTenantsTurn(ctx, event.tenantId, () => answerRepeats(ctx.pool, events, [], fieldName));
    return { events: first, added: [] };
  });
}

/** All or none, in a transaction of their own. */
export function publishBatch(ctx: PublisherContext, inputs: PublishInput[]): Promise<Published> {
  const fieldName: FieldNamer = (index, field) => `events.${index}.${field}`;

  async function store(events: NewEvent[], catalogueVersion: number): Promise<Published> {
    const fitting = await countThatFit(ctx.pool, events);
    if (fitting < events.length) {
      const limit = MAX_DELIVERIES_AT_ONCE.toLocaleString("en");
      throw invalid({ events: `These would make over ${limit} deliveries. Send ${fitting} or fewer at a time.` });
    }
    return inTransaction(ctx.pool, async (client) => {
      const offers = events.map((event) => ({ event, catalogueVersion }));
      const outcomes = await offerEvents(client, offers, { timeoutMs: DATABASE_TIMEOUT_MS });
      const stored = outcomes.map((outcome) => ("reason" in outcome ? throwIfFailed(outcome) : outcome));
      const added = events.filter((_, index) => stored[index]);
      return { events: await answerRepeats(client, events, stored, fieldName), added };
    });
  }

  return publish(ctx, inputs, fieldName, (events, catalogueVersion) =>
    inTenantsTurn(ctx, shareOf(events.map(({ tenantId }) => tenantId)), () => store(events, catalogueVersion)),
  );
}
