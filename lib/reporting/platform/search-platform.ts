import type { ActorContext } from "@/lib/accounts/access/context";
import { enterTenant } from "@/lib/accounts/access/enter-tenant";
import { statement } from "@/lib/foundation/db/statement";
import { parsePublicId, publicId } from "@/lib/foundation/ids/public-id";
import { findById } from "../search/find-by-id";
import { SEARCHED_KINDS, type SearchResult } from "../search/search-schemas";
import { IS_CUSTOMER, TENANT_REFERENCE } from "./customers";
import { listTenantSummaries } from "./list-tenant-summaries";
import type { PlatformResult, PlatformResults, TenantReference } from "./platform-schemas";

const MAX_EVENTS = 25;
const MAX_TENANTS = 10;

function tenantIn(table: string, id = "$1"): string {
  return `select tenant_id from hookwright.${table} where id = ${id}`;
}

/** SQL for the tenant that has the id $1. */
const OWNERS: Record<SearchResult["kind"], string> = {
  event: tenantIn("webhook_event"),
  delivery: tenantIn("webhook_delivery"),
  execution: tenantIn("webhook_delivery", "(select delivery_id from hookwright.webhook_execution where id = $1)"),
  webhook: tenantIn("tenant_webhook"),
  authConfig: tenantIn("tenant_auth_config"),
  apiKey: tenantIn("api_key"),
  source: tenantIn("webhook_source"),
  eventType: tenantIn("event_type"),
  secret: `${tenantIn("signing_secret")} union all ${tenantIn("tenant_auth_config")}`,
  replay: tenantIn("bulk_replay"),
  member: tenantIn("tenant_member"),
  invitation: tenantIn("invitation"),
  auditEntry: tenantIn("audit_entry"),
};

/** The id's own tenant then says what it is, and whether the caller may see it. The platform's own counts too. */
async function findAnywhere(ctx: ActorContext, text: string): Promise<PlatformResult[]> {
  for (const kind of SEARCHED_KINDS) {
    const id = parsePublicId(kind, text);
    if (id === null) continue;
    const selectOwner = statement<[id: string], { id: string }>(
      `select-owner-of-${kind}`,
      `select id from hookwright.tenant where id = (${OWNERS[kind]} limit 1) and status <> 'ERASING'`,
    );
    const [owner] = await selectOwner(ctx.pool, id);
    if (!owner) return [];
    const entered = await enterTenant(ctx, publicId("tenant", owner.id), "read");
    return (await findById(entered, text)).map((result) => ({ ...result, tenant: entered.tenant }));
  }
  return [];
}

/** `offset 0` keeps the outer scan to its index, so that it stops at the limit $2 however many match. */
function ofCustomers(matches: string): string {
  return `(
    select found.* from (${matches} offset 0) as hit,
      lateral (
        select e.id, e.type, ${TENANT_REFERENCE} as tenant
        from hookwright.webhook_event e join hookwright.tenant t on t.id = e.tenant_id
        where e.id = hit.id and ${IS_CUSTOMER}
        offset 0
      ) as found
    limit $2
  )`;
}

const KEYED = "select id from hookwright.webhook_event where idempotency_key = $1 order by tenant_id desc";
// The platform's copies share the tag of the tenant that they name, and may be many: the index alone passes over them.
const TAGGED = `
  select event_id as id from hookwright.event_tag
  where tag = hookwright.tag_key($1) and tenant_id is distinct from (select id from hookwright.tenant where is_platform)
  order by event_id desc`;

/** Those with the idempotency key $1, then the newest with that tag. */
const selectEvents = statement<[text: string, limit: number], { id: string; type: string; tenant: TenantReference }>(
  "select-events-across-tenants",
  `select true as keyed, * from ${ofCustomers(KEYED)} as events
   union all
   select false, * from ${ofCustomers(TAGGED)} as events
   order by keyed desc, id desc`,
);

/** What any tenant has under this id, idempotency key or tag, and the tenants that are called so. */
export async function searchPlatform(ctx: ActorContext, text: string): Promise<PlatformResults> {
  // An id that was copied out of JSON or a log line often has its quotes.
  const bare = text.replace(/^["'`]|["'`],?$/g, "") || text;
  const [byId, matches, tenants] = await Promise.all([
    findAnywhere(ctx, bare),
    selectEvents(ctx.pool, text, MAX_EVENTS + 1),
    listTenantSummaries(ctx, { search: bare, limit: MAX_TENANTS }),
  ]);
  const events = matches.map(({ id, type, tenant }): PlatformResult => ({
    kind: "event",
    id: publicId("event", id),
    label: type,
    tenant,
  }));
  const found = [...new Map([...byId, ...events].map((result) => [result.id, result])).values()];
  const named = tenants.data.map((tenant): PlatformResult => ({
    kind: "tenant",
    id: publicId("tenant", tenant.id),
    label: tenant.name,
    tenant,
  }));
  return {
    data: [...found.slice(0, MAX_EVENTS), ...named],
    hasMore: found.length > MAX_EVENTS || tenants.nextCursor !== null,
  };
}
