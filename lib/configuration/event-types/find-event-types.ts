import type { TenantContext } from "@/lib/accounts/access/context";
import { Prisma, type PlatformEventType } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { showUrl } from "@/lib/foundation/encryption/stored-urls";
import { notFound } from "@/lib/foundation/errors";
import { LAST_ID } from "@/lib/foundation/ids/ulid";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import { revisionOf, type EditableFields } from "@/lib/foundation/schemas/revisions";
import type { EventTypeView } from "./event-type-schemas";

type OwnEventType = Prisma.EventTypeGetPayload<{ include: { refreshUrl: true } }>;

/** One name as a tenant sees it: the platform's row laid over the tenant's own. Either may be missing. */
export interface FoundEventType extends PlatformEventType {
  ownId: string | null;
  isPlatformType: boolean;
  refreshUrl: OwnEventType["refreshUrl"];
}

const NO_SCHEMA = { schema: null, enforceSchema: false, deprecated: false };

/** An entry has the id of its older row, so neither its first event nor a new catalogue moves it between pages. */
async function selectEventTypes(
  db: Transaction,
  tenantId: string,
  condition: Prisma.Sql,
  limit = 1,
): Promise<FoundEventType[]> {
  const entries = await db.$queryRaw<{ id: string; ownId: string | null; platformId: string | null }[]>`
    select id, own_id as "ownId", platform_id as "platformId"
    from (
      select least(own.id, platform.id) as id, own.id as own_id, platform.id as platform_id, name
      from (select id, lower(name collate "C") as name from hookwright.event_type where tenant_id = ${tenantId}::uuid) own
      full join (select id, lower(name collate "C") as name from hookwright.platform_event_type) platform using (name)
    ) as entry
    where ${condition}
    order by id desc
    limit ${limit}`;
  const own = await db.eventType.findMany({
    where: { id: { in: entries.flatMap(({ ownId }) => ownId ?? []) } },
    include: { refreshUrl: true },
  });
  const platform = await db.platformEventType.findMany({
    where: { id: { in: entries.flatMap(({ platformId }) => platformId ?? []) } },
  });
  return entries.flatMap(({ id, ownId, platformId }) => {
    const [ownRow, platformRow] = [own.find((row) => row.id === ownId), platform.find((row) => row.id === platformId)];
    const shown = platformRow ?? (ownRow && { ...ownRow, ...NO_SCHEMA });
    if (!shown) return [];
    const { createdAt } = (id === ownId && ownRow) || shown;
    return { ...shown, id, createdAt, ownId, isPlatformType: !!platformRow, refreshUrl: ownRow?.refreshUrl ?? null };
  });
}

export function editableFields({ description, example, refreshUrl }: FoundEventType): EditableFields {
  return { description, example: example && Buffer.from(example).toString(), refreshUrl: refreshUrl?.id ?? null };
}

export function toEventTypeView(ctx: TenantContext, type: FoundEventType): EventTypeView {
  return {
    ...type,
    schema: type.schema && new RawJson(type.schema),
    example: type.example && new RawJson(type.example),
    refreshUrl: type.refreshUrl && ctx.permissions.includes("staff") ? showUrl(ctx, type.refreshUrl) : null,
    revision: revisionOf(editableFields(type)),
  };
}

/** By the id of either row. */
export async function lookUpEventType(db: Transaction, tenantId: string, id: string): Promise<FoundEventType | null> {
  return (await selectEventTypes(db, tenantId, Prisma.sql`${id}::uuid in (own_id, platform_id)`))[0] ?? null;
}

export async function lookUpEventTypeNamed(
  db: Transaction,
  tenantId: string,
  name: string,
): Promise<FoundEventType | null> {
  return (await selectEventTypes(db, tenantId, Prisma.sql`name = ${name.toLowerCase()}`))[0] ?? null;
}

export async function findEventType(db: Transaction, tenantId: string, id: string): Promise<FoundEventType> {
  const type = await lookUpEventType(db, tenantId, id);
  if (!type) throw notFound("event type");
  return type;
}

export async function viewEventType(ctx: TenantContext, id: string): Promise<EventTypeView> {
  return toEventTypeView(ctx, await findEventType(ctx.db, ctx.tenant.id, id));
}

export async function listEventTypes(ctx: TenantContext, query: PageQuery): Promise<Page<EventTypeView>> {
  const afterCursor = Prisma.sql`id < ${query.cursor ?? LAST_ID}::uuid`;
  const types = await selectEventTypes(ctx.db, ctx.tenant.id, afterCursor, query.limit + 1);
  return toPage(
    types.map((type) => toEventTypeView(ctx, type)),
    query,
  );
}
