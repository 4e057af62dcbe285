import type { TenantContext } from "@/lib/accounts/access/context";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { showUrl } from "@/lib/foundation/encryption/stored-urls";
import { notFound } from "@/lib/foundation/errors";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import { revisionOf, type EditableFields } from "@/lib/foundation/schemas/revisions";
import type { EventTypeView } from "./event-type-schemas";

const WITH_URL = { refreshUrl: true } satisfies Prisma.EventTypeInclude;

export type FoundEventType = Prisma.EventTypeGetPayload<{ include: typeof WITH_URL }>;

export function editableFields({ description, example, refreshUrlId }: FoundEventType): EditableFields {
  return { description, example: example && Buffer.from(example).toString(), refreshUrl: refreshUrlId };
}

export function toEventTypeView(ctx: TenantContext, type: FoundEventType): EventTypeView {
  return {
    ...type,
    example: type.example && new RawJson(type.example),
    refreshUrl: type.refreshUrl && ctx.permissions.includes("staff") ? showUrl(ctx, type.refreshUrl) : null,
    revision: revisionOf(editableFields(type)),
  };
}

export async function findEventType(db: Transaction, tenantId: string, id: string): Promise<FoundEventType> {
  const type = await db.eventType.findFirst({ where: { id, tenantId }, include: WITH_URL });
  if (!type) throw notFound("event type");
  return type;
}

export async function viewEventType(ctx: TenantContext, id: string): Promise<EventTypeView> {
  return toEventTypeView(ctx, await findEventType(ctx.db, ctx.tenant.id, id));
}

export async function listEventTypes(ctx: TenantContext, query: PageQuery): Promise<Page<EventTypeView>> {
  const types = await ctx.db.eventType.findMany({
    ...pageArguments(query, { tenantId: ctx.tenant.id }),
    include: WITH_URL,
  });
  return toPage(
    types.map((type) => toEventTypeView(ctx, type)),
    query,
  );
}
