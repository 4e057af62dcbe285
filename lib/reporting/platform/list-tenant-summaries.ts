import { statement, type Statement } from "@/lib/foundation/db/statement";
import { parsePublicId } from "@/lib/foundation/ids/public-id";
import type { Services } from "@/lib/runtime/services";
import { IS_CUSTOMER } from "./customers";
import type { TenantSummary, TenantSummaryQuery } from "./platform-schemas";
import { type Position, requireNumericKey, type SortedPage, toSortedPage } from "./sorted-pages";

/** Each is the order of an index, so a page reads only its own rows. */
interface Order {
  key?: string;
  id: string;
  /** Text rises, and numbers fall. */
  isText?: true;
  join?: string;
}

function startsWithSearch(term: string): string {
  return `${term} >= hookwright.search_form($4) and ${term} < hookwright.search_form($4) || chr(1114111)`;
}

const ORDERS = {
  newest: { id: "t.id" },
  name: { key: "lower(t.name)", id: "t.id", isText: true },
  busiest: { key: "s.attempts", id: "s.tenant_id" },
  failing: { key: "s.failing_webhooks", id: "s.tenant_id" },
  deadLetters: { key: "s.dead_letters", id: "s.tenant_id" },
  // A whole match sorts before the terms that only start so. A tenant stands at the first of its terms that match.
  match: {
    key: "m.term",
    id: "m.tenant_id",
    isText: true,
    join: `join hookwright.tenant_term m on m.tenant_id = t.id and ${startsWithSearch("m.term")} and not exists (
      select from hookwright.tenant_term earlier
      where earlier.tenant_id = m.tenant_id and ${startsWithSearch("earlier.term")} and earlier.term < m.term
      offset 0
    )`,
  },
} satisfies Record<string, Order>;

type Optional = string | undefined;
type Values = [limit: number, afterKey: Optional, afterId: Optional, search: Optional, id: Optional, status: Optional];

function selectInOrder(name: string, { key, id, isText, join }: Order): Statement<Values, TenantSummary & Position> {
  const [columns, after] = key ? [[key, id], `$2::text${isText ? "" : "::bigint"}, $3::uuid`] : [[id], "$3::uuid"];
  const isFound = `t.id in (select tenant_id from hookwright.tenant_term where ${startsWithSearch("term")})`;
  return statement(
    `select-tenant-summaries-${name}`,
    `select t.id, t.slug, t.name, t.external_id as "externalId", t.status, t.created_at as "createdAt",
       json_build_object(
         'state', case when s.failing_webhooks > 0 then 'failing' when s.attempts > 0 then 'healthy' else 'idle' end,
         'webhooks', s.webhooks, 'failingWebhooks', s.failing_webhooks, 'waiting', s.waiting, 'deadLetters', s.dead_letters
       ) as health,
       json_build_object('delivered', s.attempts - s.failed_attempts, 'failedAttempts', s.failed_attempts) as volume,
       ${key ?? "0"}::text as "sortKey"
     from hookwright.tenant t
     join hookwright.tenant_summary s on s.tenant_id = t.id
     ${join ?? ""}
     where ${IS_CUSTOMER}
       and ($2::text is null or (${columns.join()}) ${isText ? ">" : "<"} (${after}))
       and ($5::uuid is null or t.id = $5)
       and ($6::hookwright.tenant_status is null or t.status = $6)
       ${join ? "" : `and ($4::text is null or ${isFound})`}
     order by ${columns.map((column) => `${column} ${isText ? "asc" : "desc"}`).join()}
     limit $1`,
  );
}

export async function listTenantSummaries(
  { pool }: Services,
  { limit, cursor, search = "", status, sort }: TenantSummaryQuery,
): Promise<SortedPage<TenantSummary>> {
  const id = parsePublicId("tenant", search) ?? undefined;
  const words = id || search === "" ? undefined : search.replace(/^external:/i, "");
  const name = sort ?? (words === undefined ? "newest" : "match");
  const order: Order = ORDERS[name];
  if (!order.isText) requireNumericKey(cursor);
  const rows = await selectInOrder(name, order)(pool, limit + 1, cursor?.sortKey, cursor?.id, words, id, status);
  return toSortedPage(rows, { limit });
}
