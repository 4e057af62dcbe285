import { DEAD_LETTER_COLUMNS, type DeadLetter } from "@/lib/delivery/history/announce-dead-letters";
import { changedDelivery, reinsertDeliveries } from "@/lib/delivery/history/move-deliveries";
import { rowParameters } from "@/lib/foundation/db/row-parameters";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { STATUS } from "@/lib/wire/delivery-status";
import { ADD_TO_ROLLUP, heldJobs, isUnchanged } from "../sql/fragments";
import type { Outcome } from "./outcome";

const OUTCOMES = rowParameters({
  id: "uuid",
  jobId: "uuid",
  attempt: "int4",
  status: "int4",
  waitMs: "float8",
  changesHealth: "bool",
  executionId: "uuid",
  urlId: "uuid",
  urlSuffix: "text",
  profileRef: "text",
  requestHeaders: "text",
  requestBody: "text",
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
  skipReason: "text",
});

const AFTER_OUTCOME = changedDelivery({
  status: "o.status",
  attempts: `case when o."skipReason" is null then o.attempt else d.attempts end`,
  skip_reason: `o."skipReason"`,
  next_attempt_at: `now() + o."waitMs" * interval '1 millisecond'`,
  finished_at: `case when o."waitMs" is null then now() end`,
  last_status_code: `o."statusCode"`,
  last_error: "o.error",
  last_duration_ms: `o."durationMs"`,
  last_attempt_at: `o."startedAt"`,
});

interface Recorded {
  /** The deliveries that were recorded, of those whose outcome changes a health. */
  recordedIds: string[];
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
     returning ${AFTER_OUTCOME}, o."changesHealth", o."executionId", o."urlId", o."urlSuffix",
       o."requestHeaders", o."refreshedMembers", o."responseHeaders", o."responseBody", o."sealedResponse",
       o."errorDetail", o."profileRef", o."requestBody", o."earlierExecutions"
   ),
   moved as (${reinsertDeliveries("recorded")}),
   attempted as (select * from recorded where skip_reason is null),
   executions as (
     insert into hookwright.webhook_execution (delivery_id, attempt, id, url_id, url_suffix, request_headers,
       refreshed_members, status_code, response_headers, response_body, duration_ms, error, error_detail, started_at,
       sealed_response, profile_ref, request_body, tenant_id)
     select id, attempts, "executionId", "urlId", "urlSuffix", "requestHeaders", "refreshedMembers", last_status_code,
       "responseHeaders", "responseBody", last_duration_ms, last_error, "errorDetail", last_attempt_at,
       decode("sealedResponse", 'hex'), "profileRef", decode("requestBody", 'hex'),
       case when last_error is not null then tenant_id end
     from attempted
     union all
     select r.id, r.attempts, x.id, x."urlId", x."urlSuffix", x."requestHeaders", x."refreshedMembers", x."statusCode",
       x."responseHeaders", x."responseBody", x."durationMs", x.error, x."errorDetail", x."startedAt",
       decode(x."sealedResponse", 'hex'), x."profileRef", decode(x."requestBody", 'hex'), null
     from recorded r, json_to_recordset(r."earlierExecutions") as x(id uuid, "urlId" uuid, "urlSuffix" text,
       "requestHeaders" text, "refreshedMembers" json, "statusCode" smallint, "responseHeaders" text,
       "responseBody" text, "durationMs" int, error text, "errorDetail" text, "startedAt" timestamptz,
       "sealedResponse" text, "profileRef" text, "requestBody" text)
     where r."earlierExecutions" is not null
   ),
   rolled_up as (
     insert into hookwright.attempt_rollup as r
     select tenant_id, date_trunc('hour', now()), event_type, coalesce(last_error, ''), count(*),
       count(*) filter (where status = ${STATUS.FAILED}), sum(last_duration_ms), max(last_duration_ms)
     from attempted
     group by tenant_id, event_type, last_error
     ${ADD_TO_ROLLUP}
   ),
   succeeded as (
     update hookwright.webhook_lane set last_success_at = now()
     where webhook_id = any(array(
       select webhook_id from hookwright.webhook_lane
       where webhook_id = any(array(select distinct webhook_id from attempted where last_error is null and not "changesHealth"))
         and (last_success_at > now() - interval '1 second') is not true
       for no key update skip locked
     ))
   )
   select array(select id from recorded where "changesHealth") as "recordedIds",
     array(select row_to_json(dead) from (select ${DEAD_LETTER_COLUMNS} from recorded d where status = ${STATUS.FAILED}) as dead)
       as "deadLetters"`,
);

/**
 * Records outcomes with their executions, the rollups and, to the second, each lane's last success. An outcome counts only if its
 * lane's job is still held and nobody has recorded that attempt, so a holder that was frozen overwrites nothing and a
 * repeat of this statement adds nothing.
 */
export async function recordOutcomes(sql: Sql, outcomes: Outcome[]): Promise<Recorded> {
  const [recorded] = await record(sql, ...OUTCOMES.values(outcomes), [...new Set(outcomes.map(({ jobId }) => jobId))]);
  return recorded as Recorded;
}
