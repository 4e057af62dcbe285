import { type Sql, statement } from "@/lib/foundation/db/statement";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import { type OperationalEvent, raiseOperationalEvents } from "@/lib/publishing/events/operational-events";
import { type Health, type HealthEvent, nextHealth, stateOf, type Transition } from "@/lib/wire/receiver-health";

const COLUMNS: Record<keyof Health, [name: string, type: string]> = {
  failureStreak: ["failure_streak", "int"],
  failedTypes: ["failed_types", "text[]"],
  breakerOpenedAt: ["breaker_opened_at", "timestamptz"],
  nextProbeAt: ["next_probe_at", "timestamptz"],
  probes: ["probes", "int"],
  failingSince: ["failing_since", "timestamptz"],
  quietSeconds: ["quiet_seconds", "int"],
  failingNoticeAt: ["failing_notice_at", "timestamptz"],
  lastSuccessAt: ["last_success_at", "timestamptz"],
  lastFailureAt: ["last_failure_at", "timestamptz"],
  lastError: ["last_error", "text"],
  olderSecretId: ["older_secret_id", "uuid"],
};

function eachColumn(write: (field: string, name: string, type: string) => string): string {
  return Object.entries(COLUMNS)
    .map(([field, [name, type]]) => write(field, name, type))
    .join(", ");
}

export interface LockedWebhook {
  id: string;
  tenantId: string;
  code: string;
  urlId: string | null;
}

/** Waits for an edit that is under way, and keeps the next one out until the transaction ends. */
export const lockWebhooks = statement<[webhookIds: string[]], LockedWebhook>(
  "lock-webhooks",
  `select id, tenant_id as "tenantId", code, url_id as "urlId" from hookwright.tenant_webhook
   where id = any($1::uuid[]) order by id for no key update`,
);

const lockHealth = statement<[webhookIds: string[]], Health & { webhookId: string; now: Date }>(
  "lock-health",
  `select webhook_id as "webhookId", now(), ${eachColumn((field, name) => `${name} as "${field}"`)}
   from hookwright.webhook_lane where webhook_id = any($1::uuid[]) order by webhook_id for no key update`,
);

/** Saves the healths $1, raises the notices $2 and disables the webhooks $3, all JSON. Answers with those that it disabled. */
const saveHealth = statement<[healths: string, notices: string, toDisable: string], { id: string; reason: string }>(
  "save-health",
  `with saved as (
     update hookwright.webhook_lane set ${eachColumn((field, name) => `${name} = given."${field}"`)}
     from json_to_recordset($1::json) as given(id uuid, ${eachColumn((field, _name, type) => `"${field}" ${type}`)})
     where webhook_id = given.id
   ),
   disabled as (
     update hookwright.tenant_webhook w set status = 'DISABLED', disabled_reason = given.reason, updated_at = now()
     from json_to_recordset($3::json) as given(id uuid, "noticeId" uuid, reason text)
     where w.id = given.id and w.status <> 'DISABLED'
     returning given."noticeId", w.tenant_id, w.id, given.reason
   ),
   noticed as (
     insert into hookwright.notification (id, tenant_id, webhook_id, kind, detail)
     select *
     from json_to_recordset($2::json)
       as given(id uuid, "tenantId" uuid, "webhookId" uuid, kind hookwright.notification_kind, detail text)
     union all
     select "noticeId", tenant_id, id, 'webhook_disabled', reason from disabled
   )
   select id, reason from disabled`,
);

/** What a lane that sends by it would have to know. */
function gist(health: Health): string {
  return [stateOf(health), health.nextProbeAt?.getTime(), health.olderSecretId].join();
}

/** The event that goes with a notice. The webhook that it is about doesn't get it, or its answer could raise the next. */
function eventOfNotice(
  kind: NonNullable<Transition["notice"]>,
  { id, tenantId, code }: LockedWebhook,
  { failingSince, lastError }: Health,
): OperationalEvent {
  const about = { tenantId, exceptWebhookId: id };
  const data = { webhookId: publicId("webhook", id), code };
  return kind === "webhook_failing"
    ? { ...about, type: "hookwright.webhook.failing", data: { ...data, failingSince, lastError } }
    : { ...about, type: "hookwright.webhook.recovered", data };
}

/**
 * Puts each webhook's health through its events, in a transaction that has locked the webhooks. Answers with those for
 * which that changes how they are sent to.
 */
export async function updateHealth(
  sql: Sql,
  webhooks: Map<string, LockedWebhook>,
  events: Map<string, HealthEvent[]>,
): Promise<Set<string>> {
  const changed = new Set<string>();
  const [healths, notices, toDisable] = [[], [], []] as [object[], object[], object[]];
  const raised: OperationalEvent[] = [];
  for (const { webhookId, now, ...before } of await lockHealth(sql, [...events.keys()])) {
    const webhook = webhooks.get(webhookId) as LockedWebhook;
    let health: Health = before;
    let reason: string | undefined;
    for (const event of events.get(webhookId) ?? []) {
      const { notice: kind, disable, ...next } = nextHealth(health, event, now);
      health = next.health;
      reason ??= disable;
      if (!kind) continue;
      notices.push({ id: newId(), tenantId: webhook.tenantId, webhookId, kind, detail: health.lastError });
      raised.push(eventOfNotice(kind, webhook, health));
    }
    healths.push({ id: webhookId, ...health });
    if (reason) toDisable.push({ id: webhookId, noticeId: newId(), reason });
    if (reason || gist(health) !== gist(before)) changed.add(webhookId);
  }

  const disabled = await saveHealth(sql, JSON.stringify(healths), JSON.stringify(notices), JSON.stringify(toDisable));
  for (const { id, reason } of disabled) {
    const { tenantId, code } = webhooks.get(id) as LockedWebhook;
    const data = { webhookId: publicId("webhook", id), code, reason };
    raised.push({ type: "hookwright.webhook.disabled", tenantId, data });
  }
  await raiseOperationalEvents(sql, raised);
  return changed;
}
