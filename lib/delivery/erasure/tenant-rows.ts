// Where a tenant's rows are, and the statements that delete them. A test fails for any table that isn't accounted for.
import { raiseVersion } from "@/lib/configuration/change-configuration";
import { statement } from "@/lib/foundation/db/statement";
import { JOBS_SCHEMA, LANE_QUEUE, MAIL_QUEUE } from "@/lib/foundation/jobs/queues";

const BATCH = 1000;

const OWN = "tenant_id = $1";
const ofIts = (table: string, column: string): string =>
  `${column} = any(array(select id from hookwright.${table} where ${OWN}))`;
const OF_ITS_WEBHOOKS = ofIts("tenant_webhook", "webhook_id");
const OF_ITS_SOURCES = ofIts("webhook_source", "source_id");

/**
 * Each table with the rows of the tenant $1, in an order that the foreign keys allow. What cascades from one of them or
 * from the tenant isn't listed. Replays come first, since they reopen deliveries.
 */
export const TENANT_ROWS = {
  bulk_replay: OWN,
  webhook_delivery_open: OWN,
  webhook_delivery_finished: OWN,
  webhook_event: OWN,
  attempt_rollup: OWN,
  source_duplicate_key: OF_ITS_SOURCES,
  source_nonce: OF_ITS_SOURCES,
  webhook_source: OWN,
  notification: OWN,
  rotation: OWN,
  revoked_secret: OWN,
  signing_secret: OWN,
  test_inbox_request: OF_ITS_WEBHOOKS,
  test_inbox: OF_ITS_WEBHOOKS,
  handed_over_request: OF_ITS_WEBHOOKS,
  webhook_auth_config: OF_ITS_WEBHOOKS,
  webhook_lane: OF_ITS_WEBHOOKS,
  tenant_webhook: OWN,
  webhook_subscription: OWN,
  tenant_auth_config: OWN,
  event_type: OWN,
  stored_url: OWN,
  portal_link: OWN,
  invitation: OWN,
  tenant_member: OWN,
  api_key: OWN,
  audit_entry: OWN,
  idempotent_request: OWN,
  mail_failure: OWN,
};

/** Executions are found only by their deliveries, so they go in the same statement. */
const WITH_EXECUTIONS = `returning id
  ), executions as (delete from hookwright.webhook_execution where delivery_id = any(array(select id from gone))`;

/** Each deletes a batch of the tenant $1's rows, and answers with one row unless there were none. */
export const DELETE_BATCHES = Object.entries(TENANT_ROWS).map(([table, which]) =>
  statement<[tenantId: string], object>(
    `erase-${table}`,
    `with gone as (
       delete from hookwright.${table} where ctid = any(array(select ctid from hookwright.${table} where ${which} limit ${BATCH}))
       ${table.startsWith("webhook_delivery") ? WITH_EXECUTIONS : "returning 1"}
     )
     select from gone limit 1`,
  ),
);

/**
 * The same for the operator's copies of a tenant's own events, which the platform's tenant $1 holds under the tag $2.
 * An event goes only after its deliveries, so none that is being recorded is left without one.
 */
export const deleteCopies = statement<[platformId: string, tag: string], object>(
  "erase-copies",
  `with copies as materialized (
     select event_id as id from hookwright.event_tag where tenant_id = $1 and tag = hookwright.tag_key($2) limit ${BATCH}
   ),
   deliveries as materialized (select d.id, d.event_id from copies, hookwright.deliveries_of(copies.id) d),
   gone as (delete from hookwright.webhook_delivery where id = any(array(select id from deliveries)) ${WITH_EXECUTIONS}),
   events as (
     delete from hookwright.webhook_event where id = any(array(select id from copies except select event_id from deliveries))
   ),
   raised as (${raiseVersion("id = $1 and exists (select from copies)")})
   select from copies limit 1`,
);

/** Deletes the tombstone $1 with its jobs, unless history has come since the last pass, which no foreign key would notice. */
export const deleteTombstone = statement<[tenantId: string], object>(
  "delete-tombstone",
  `with jobs as (
     delete from ${JOBS_SCHEMA}.job where name in ('${LANE_QUEUE}', '${MAIL_QUEUE}') and group_id = $1::uuid::text
   )
   delete from hookwright.tenant
   where id = $1 and status = 'ERASING'
     and not exists (select from hookwright.webhook_event where ${OWN})
     and not exists (select from hookwright.webhook_delivery where ${OWN})`,
);
