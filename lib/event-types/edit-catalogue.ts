import type { TenantContext } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import { conflict } from "@/lib/errors/app-error";
import { newId } from "@/lib/ids/ulid";
import { changeConfiguration } from "@/lib/webhooks/change-configuration";
import type { CreateEventTypeInput, EventTypeView, UpdateEventTypeInput } from "./event-type-schemas";
import { findEventType } from "./find-event-types";

function columnsOf({ description, example }: UpdateEventTypeInput): {
  description?: string;
  example?: Uint8Array<ArrayBuffer> | null;
} {
  return { description, example: example && new Uint8Array(example.bytes) };
}

/** Lists a type before its first event. Publishing lists one by itself. */
export function createEventType(ctx: TenantContext, { name, ...input }: CreateEventTypeInput): Promise<EventTypeView> {
  const [id, tenantId] = [newId(), ctx.tenant.id];
  return changeConfiguration(ctx, async (tx) => {
    const { count } = await tx.eventType.createMany({
      data: { id, tenantId, name, ...columnsOf(input) },
      skipDuplicates: true,
    });
    if (count === 0)
      throw conflict("type_exists", `The catalogue has ${name} already.`, {
        name: "The catalogue has this type already.",
      });
    await audit(tx, ctx, "event_type.created", { kind: "eventType", id, name });
    return findEventType(tx, tenantId, id);
  });
}

export function updateEventType(ctx: TenantContext, id: string, input: UpdateEventTypeInput): Promise<EventTypeView> {
  return changeConfiguration(ctx, async (tx) => {
    const { name } = await findEventType(tx, ctx.tenant.id, id);
    await tx.eventType.update({ where: { id }, data: columnsOf(input) });
    await audit(tx, ctx, "event_type.updated", { kind: "eventType", id, name }, { fields: Object.keys(input) });
    return findEventType(tx, ctx.tenant.id, id);
  });
}

/** Its events stay, and the next one lists the type again. */
export function deleteEventType(ctx: TenantContext, id: string): Promise<void> {
  return changeConfiguration(ctx, async (tx) => {
    const { name } = await findEventType(tx, ctx.tenant.id, id);
    await tx.eventType.delete({ where: { id } });
    await audit(tx, ctx, "event_type.deleted", { kind: "eventType", id, name });
  });
}
