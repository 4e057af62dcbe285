import { countOpenWork } from "@/lib/configuration/webhooks/view-webhooks";
import { statement } from "@/lib/foundation/db/statement";
import { HEALTH_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import type { Services } from "@/lib/runtime/services";
import { IS_CUSTOMER, TENANT_REFERENCE } from "./customers";
import type { PlatformWebhook, PlatformWebhookQuery } from "./platform-schemas";
import { type Position, requireNumericKey, type SortedPage, toSortedPage } from "./sorted-pages";

type Health = PlatformWebhook["health"];
type OpenWork = Pick<Health, "waiting" | "deadLetters">;
type Row = Omit<PlatformWebhook, "health"> & Omit<Health, keyof OpenWork> & Position;

// `offset 0` makes it a probe for each lane. Few are failing, so the planner would as soon read all webhooks for a hash join.
const WEBHOOKS = `
  select w.*, l.failing_since as "failingSince", l.last_success_at as "lastSuccessAt",
    l.last_failure_at as "lastFailureAt", l.last_error as "lastError",
    case when l.failing_since is not null then 'failing' when l.last_success_at is not null then 'healthy' else 'unused' end
      as state,
    coalesce(extract(epoch from l.failing_since) * 1000000, 0)::bigint::text as "sortKey"
  from hookwright.webhook_lane l,
    lateral (
      select w.id, w.code, w.status, ${TENANT_REFERENCE} as tenant
      from hookwright.tenant_webhook w join hookwright.tenant t on t.id = w.tenant_id
      where w.id = l.webhook_id and w.deleted_at is null and ${IS_CUSTOMER}
      offset 0
    ) as w`;

const selectNewest = statement<[limit: number, afterId: string | undefined], Row>(
  "select-newest-webhooks",
  `${WEBHOOKS} where $2::uuid is null or l.webhook_id < $2 order by l.webhook_id desc limit $1`,
);

const selectFailing = statement<
  [limit: number, afterId: string | undefined, afterMicroseconds: string | undefined],
  Row
>(
  "select-failing-webhooks",
  `${WEBHOOKS}
   where l.failing_since is not null and ($2::uuid is null
     or (l.failing_since, l.webhook_id) < (timestamptz 'epoch' + $3::bigint * interval '1 microsecond', $2))
   order by l.failing_since desc, l.webhook_id desc
   limit $1`,
);

/** As they are now, and without their URLs, which may be credentials. */
export async function listPlatformWebhooks(
  { pool }: Services,
  { limit, cursor, health }: PlatformWebhookQuery,
): Promise<SortedPage<PlatformWebhook>> {
  requireNumericKey(cursor);
  const rows = await (health
    ? selectFailing(pool, limit + 1, cursor?.id, cursor?.sortKey)
    : selectNewest(pool, limit + 1, cursor?.id));
  const ids = rows.map(({ id }) => id);
  const work = await countOpenWork(pool, ids, HEALTH_COUNT_CAP);
  const webhooks = rows.map((row, index) => ({ ...row, health: { ...row, ...(work[index] as OpenWork) } }));
  return toSortedPage(webhooks, { limit });
}
