import type { TenantContext } from "@/lib/accounts/access/context";
import { TenantSemaphore } from "@/lib/foundation/concurrency/tenant-semaphore";
import { GENERAL_CONNECTIONS } from "@/lib/foundation/db/pool";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { firstIdAt, timeOfId } from "@/lib/foundation/ids/ulid";
import { toPage, type PageQuery } from "@/lib/foundation/schemas/pages";
import { perProcess } from "@/lib/runtime/per-process";
import { idRangeOf, type IdRange } from "./matching-deliveries";
import type { SearchedPage, SearchFilter } from "./search-schemas";
import { textMatcher, type SearchedText } from "./text-matcher";

const SEARCH_MS = 2000;
const ROWS_PER_STEP = 500;
const BYTES_PER_STEP = 1024 * 1024;

/** Searches take turns step by step, so they leave half of the connections free, and one tenant's leave more. */
const turns = perProcess(() => new TenantSemaphore(GENERAL_CONNECTIONS / 2));

/** The event that lies a step back from the id $3, among those of the tenant $1 with the tag $2. */
const selectStepEnd = statement<[tenantId: string, tag: string, beforeId: string], { id: string }>(
  "select-tag-step-end",
  `select event_id as id from hookwright.event_tag
   where tenant_id = $1 and tag = hookwright.tag_key($2) and event_id < $3
   order by event_id desc offset ${ROWS_PER_STEP - 1} limit 1`,
);

/** The first of the events $1, until their payloads fill a step. One that is gone by now has a row without text. */
const selectTexts = statement<[eventIds: string[]], SearchedText & { id: string }>(
  "select-event-texts",
  `select id, idempotency_key as "idempotencyKey", data
   from (
     select given.id, e.idempotency_key, e.data,
       sum(octet_length(e.data)) over (order by given.n rows between unbounded preceding and 1 preceding) as bytes_before
     from unnest($1::uuid[]) with ordinality as given(id, n)
     left join lateral (
       select idempotency_key, case when erased_at is null then data end as data
       from hookwright.webhook_event where id = given.id offset 0
     ) as e on true
   ) as texts
   where coalesce(bytes_before, 0) < ${BYTES_PER_STEP}`,
);

/** An event, or a delivery of one. */
export interface Candidate {
  id: string;
  eventId: string;
}

/** The newest rows in the range that meet every filter but `q`. */
type ReadCandidates = (range: IdRange, limit: number) => Promise<Candidate[]>;

type Query = PageQuery & SearchFilter & { from?: Date; to?: Date };

interface Step {
  matches: Candidate[];
  /** All from this id on has been looked at. */
  reachedId: string;
}

/**
 * The newest part of the range that has a step's worth of the tag's events, so that other filters that rule most of
 * them out can't make a statement long. It ends between milliseconds, which never parts an event from its deliveries.
 */
async function narrowToStep({ pool, tenant }: TenantContext, tag: string, range: IdRange): Promise<IdRange> {
  const [fromId, beforeId] = range;
  const [end] = await selectStepEnd(pool, tenant.id, tag, firstIdAt(timeOfId(beforeId)));
  return end && end.id > fromId ? [firstIdAt(timeOfId(end.id)), beforeId] : range;
}

async function narrowToText(sql: Sql, text: string, { matches: candidates, reachedId }: Step): Promise<Step> {
  const texts = await selectTexts(sql, [...new Set(candidates.map(({ eventId }) => eventId))]);
  const holdsText = textMatcher(text);
  const verdicts = new Map(texts.map((event) => [event.id, holdsText(event)]));
  const firstUnread = candidates.findIndex(({ eventId }) => !verdicts.has(eventId));
  const read = firstUnread === -1 ? candidates : candidates.slice(0, firstUnread);
  return {
    matches: read.filter(({ eventId }) => verdicts.get(eventId)),
    reachedId: firstUnread === -1 ? reachedId : (read.at(-1) as Candidate).id,
  };
}

async function takeStep(
  ctx: TenantContext,
  { tag, q, limit }: Query,
  read: ReadCandidates,
  left: IdRange,
): Promise<Step> {
  const range = tag ? await narrowToStep(ctx, tag, left) : left;
  const wanted = q ? ROWS_PER_STEP : limit + 1;
  const matches = await read(range, wanted);
  const step = { matches, reachedId: matches[wanted - 1]?.id ?? range[0] };
  return q ? narrowToText(ctx.pool, q, step) : step;
}

/** A page of events or deliveries, newest first. With `tag` or `q` it takes at least one step, and ends on time. */
export async function searchPage(
  ctx: TenantContext,
  query: Query,
  read: ReadCandidates,
  searchMs = SEARCH_MS,
): Promise<SearchedPage<Candidate>> {
  const { tag, q, cursor, limit } = query;
  const [fromId, toId] = idRangeOf(query);
  let beforeId = cursor && cursor < toId ? cursor : toId;
  if (!tag && !q) return { ...toPage(await read([fromId, beforeId], limit + 1), query), searchedBackTo: null };

  const timeUp = AbortSignal.timeout(searchMs);
  const found: Candidate[] = [];
  do {
    const step = await turns(ctx).run(ctx.tenant.id, () => takeStep(ctx, query, read, [fromId, beforeId]));
    found.push(...step.matches);
    beforeId = step.reachedId;
  } while (found.length <= limit && beforeId > fromId && !timeUp.aborted);

  const page = toPage(found, query);
  const nextCursor = page.nextCursor ?? (beforeId > fromId ? beforeId : null);
  return { data: page.data, nextCursor, searchedBackTo: nextCursor === null ? null : timeOfId(nextCursor) };
}
