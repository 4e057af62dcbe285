import type { TenantContext } from "@/lib/access/context";
import type { EventType } from "@/lib/db/generated/client";
import type { Transaction } from "@/lib/db/prisma";
import { notFound } from "@/lib/errors/app-error";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/schemas/pages";
import { RawJson } from "@/lib/schemas/raw-json";
import { revisionOf, type EditableFields } from "@/lib/schemas/revisions";
import type { EventTypeView } from "./event-type-schemas";

export function editableFields({ description, example, refreshUrl }: Omit<EventTypeView, "revision">): EditableFields {
  return { description, example: example && Buffer.from(example.bytes).toString(), refreshUrl };
}

function toView(row: EventType): EventTypeView {
  const view = { ...row, example: row.example && new RawJson(row.example) };
  return { ...view, revision: revisionOf(editableFields(view)) };
}

export async function findEventType(db: Transaction, tenantId: string, id: string): Promise<EventTypeView> {
  const row = await db.eventType.findFirst({ where: { id, tenantId } });
  if (!row) throw notFound("event type");
  return toView(row);
}

export async function listEventTypes({ db, tenant }: TenantContext, query: PageQuery): Promise<Page<EventTypeView>> {
  return toPage((await db.eventType.findMany(pageArguments(query, { tenantId: tenant.id }))).map(toView), query);
}
