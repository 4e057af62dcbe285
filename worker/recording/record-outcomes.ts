import { BREAKER_THRESHOLD, FIRST_PROBE_SECONDS, MAX_PROBE_SECONDS } from "@/lib/configuration/webhooks/change-status";
import { DEAD_LETTER_COLUMNS, type DeadLetter } from "@/lib/delivery/history/announce-dead-letters";
import { changedDelivery, reinsertDeliveries } from "@/lib/delivery/history/move-deliveries";
import { rowParameters } from "@/lib/foundation/db/row-parameters";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { STATUS } from "@/lib/wire/delivery-status";
import { ADD_TO_ROLLUP, heldJobs, isUnchanged } from "../sql/fragments";
import type { Outcome } from "./outcome";

const STREAK = "t.last_outages + case when t.all_outages then l.failure_streak else 0 end";

// A lane that goes on succeeding is written once a second, not once a batch.
const NOTHING_NEW = `not t.failed and l.failing_since is null and l.next_probe_at is null and l.failure_streak = 0
  and l.older_secret_id is not distinct from t.older_secret_id
  and coalesce(l.last_success_at > now() - interval '1 second', false)`;

const OUTCOMES = rowParameters({
  id: "uuid",
  jobId: "uuid",
  attempt: "int4",
  status: "int4",
  waitMs: "float8",
  outage: "bool",
  probe: "bool",
  olderSecretId: "uuid",
  executionId: "uuid",
  urlId: "uuid",
  urlSuffix: "text",
  requestHeaders: "text",
  refreshedMembers: "json",
  statusCode: "int4",
  responseHeaders: "text",
  responseBody: "text",
  sealedResponse: "text",
  durationMs: "int4",
  error: "text",
  errorDetail: "text",
  startedAt: "timestamptz",
  earlierExecutions: "json",
});

const AFTER_OUTCOME = changedDelivery({
  status: "o.status",
  attempts: "o.attempt",
  next_attempt_at: `now() + o."waitMs" * interval '1 millisecond'`,
  finished_at: `case when o."waitMs" is null then now() end`,
  last_status_code: `o."statusCode"`,
  last_error: "o.error",
  last_duration_ms: `o."durationMs"`,
  last_attempt_at: `o."startedAt"`,
});

interface Recorded {
  openBreakers: string[];
  deadLetters: DeadLetter[];
}

// `is true` makes the held jobs a hashed lookup. As a join, planned for ten outcomes, they may be read again for each.
const record = statement<[...outcomeColumns: Buffer[], jobIds: string[]], Recorded>(
  "record-outcomes",
  `with recorded as (
     delete from hookwright.webhook_delivery_open d
     using (${OUTCOMES.select}) as o
     where ${isUnchanged("o.id", "o.attempt - 1")}
       and (o."jobId" in (${heldJobs(`$${OUTCOMES.next}::uuid[]`)})) is true
     returning ${AFTER_OUTCOME}, o.n, o.outage, o.probe, o."olderSecretId", o."executionId", o."urlId", o."urlSuffix",
       o."requestHeaders", o."refreshedMembers", o."responseHeaders", o."responseBody", o."sealedResponse",
       o."errorDetail", o."earlierExecutions"
   ),
   moved as (${reinsertDeliveries("recorded")}),
   executions as (
     insert into hookwright.webhook_execution (delivery_id, attempt, id, url_id, url_suffix, request_headers,
       refreshed_members, status_code, response_headers, response_body, duration_ms, error, error_detail, started_at,
       sealed_response, tenant_id)
     select id, attempts, "executionId", "urlId", "urlSuffix", "requestHeaders", "refreshedMembers", last_status_code,
       "responseHeaders", "responseBody", last_duration_ms, last_error, "errorDetail", last_attempt_at,
       decode("sealedResponse", 'hex'), case when last_error is not null then tenant_id end
     from recorded
     union all
     select r.id, r.attempts, x.id, x."urlId", x."urlSuffix", x."requestHeaders", x."refreshedMembers", x."statusCode",
       x."responseHeaders", x."responseBody", x."durationMs", x.error, x."errorDetail", x."startedAt",
       decode(x."sealedResponse", 'hex'), null
     from recorded r, json_to_recordset(r."earlierExecutions") as x(id uuid, "urlId" uuid, "urlSuffix" text,
       "requestHeaders" text, "refreshedMembers" json, "statusCode" smallint, "responseHeaders" text,
       "responseBody" text, "durationMs" int, error text, "errorDetail" text, "startedAt" timestamptz,
       "sealedResponse" text)
     where r."earlierExecutions" is not null
   ),
   rolled_up as (
     insert into hookwright.attempt_rollup as r
     select tenant_id, date_trunc('hour', now()), event_type, coalesce(last_error, ''), count(*),
       count(*) filter (where status = ${STATUS.FAILED}), sum(last_duration_ms), max(last_duration_ms)
     from recorded
     group by tenant_id, event_type, last_error
     ${ADD_TO_ROLLUP}
   ),
   tally as (
     select webhook_id, bool_or(status = ${STATUS.SUCCESS}) as succeeded, bool_or(status <> ${STATUS.SUCCESS}) as failed, bool_or(probe) as probed,
       bool_and(outage) as all_outages,
       count(*) filter (where outage and n > coalesce(last_break, 0)) as last_outages,
       max(n) = max(n) filter (where status <> ${STATUS.SUCCESS}) as ends_failing,
       (array_agg(last_error order by n desc) filter (where status <> ${STATUS.SUCCESS}))[1] as last_error,
       (array_agg("olderSecretId") filter (where status = ${STATUS.SUCCESS}))[1] as older_secret_id
     from (
       select webhook_id, status, last_error, n, outage, probe, "olderSecretId",
         max(n) filter (where not outage) over (partition by webhook_id) as last_break
       from recorded
       where "requestHeaders" is not null
     ) as sent
     group by webhook_id
   ),
   lanes as (
     update hookwright.webhook_lane l set
       failure_streak = ${STREAK},
       probes = case when t.succeeded then 0 else l.probes + t.probed::int end,
       next_probe_at = case
         when l.next_probe_at is not null and not t.succeeded then case
           when t.probed then now() + make_interval(
             secs => least(${MAX_PROBE_SECONDS}, ${FIRST_PROBE_SECONDS} * 2 ^ least(l.probes + 1, 10)))
           else l.next_probe_at
         end
         when ${STREAK} >= ${BREAKER_THRESHOLD} then now() + interval '${FIRST_PROBE_SECONDS} seconds'
       end,
       failing_since = case when not t.succeeded then coalesce(l.failing_since, now()) when t.ends_failing then now() end,
       last_success_at = case when t.succeeded then now() else l.last_success_at end,
       last_failure_at = case when t.failed then now() else l.last_failure_at end,
       last_error = coalesce(t.last_error, l.last_error),
       older_secret_id = case when t.succeeded then t.older_secret_id else l.older_secret_id end
     from tally t
     where l.webhook_id = t.webhook_id and not (${NOTHING_NEW})
     returning l.webhook_id, l.next_probe_at
   )
   select array(select webhook_id from lanes where next_probe_at is not null) as "openBreakers",
     array(select row_to_json(dead) from (select ${DEAD_LETTER_COLUMNS} from recorded d where status = ${STATUS.FAILED}) as dead)
       as "deadLetters"`,
);

/**
 * Records outcomes with their executions, and keeps the rollups and each lane's health. An outcome counts only if its
 * lane's job is still held and nobody has recorded that attempt, so a holder that was frozen overwrites nothing and a
 * repeat of this statement adds nothing.
 */
export async function recordOutcomes(sql: Sql, outcomes: Outcome[]): Promise<Recorded> {
  const [recorded] = await record(sql, ...OUTCOMES.values(outcomes), [...new Set(outcomes.map(({ jobId }) => jobId))]);
  return recorded as Recorded;
}
