import type { TenantContext } from "@/lib/access/context";
import { audit } from "@/lib/audit/audit";
import type { Transaction } from "@/lib/db/prisma";
import { conflict, invalid } from "@/lib/errors/app-error";
import { newId } from "@/lib/ids/ulid";
import { changedFields, refuseUnseenChanges } from "@/lib/schemas/revisions";
import { addSigningSecret, secretOwner } from "@/lib/secrets/signing-secrets";
import { changeConfiguration } from "@/lib/webhooks/change-configuration";
import { generateSecret } from "@/lib/wire/secret-formats";
import type { CreateEventTypeInput, EventTypeView, SavedEventType, UpdateEventTypeInput } from "./event-type-schemas";
import { editableFields, findEventType } from "./find-event-types";

/** Asks DNS, so it is called before the transaction. */
async function checkRefreshUrl({ egress }: TenantContext, { refreshUrl }: UpdateEventTypeInput): Promise<void> {
  const problem = refreshUrl && (await egress.destinationProblem(refreshUrl));
  if (problem) throw invalid({ refreshUrl: problem });
}

/** A refresh URL gets its secret when it is first set, and loses it when it is taken off. */
async function save(
  tx: Transaction,
  ctx: TenantContext,
  before: EventTypeView,
  input: UpdateEventTypeInput,
): Promise<SavedEventType> {
  const { id } = before;
  await tx.eventType.update({
    where: { id },
    data: { ...input, example: input.example && new Uint8Array(input.example.bytes) },
  });

  const owner = secretOwner(ctx.tenant.id, { eventTypeId: id });
  const refreshSecret = input.refreshUrl && !before.refreshUrl ? generateSecret("standard") : undefined;
  if (refreshSecret) await addSigningSecret(tx, ctx.keyring, owner, refreshSecret);
  if (input.refreshUrl === null) {
    await tx.signingSecret.deleteMany({ where: owner });
    await tx.notification.deleteMany({ where: { eventTypeId: id, kind: "rotation_due" } });
  }
  return { ...(await findEventType(tx, ctx.tenant.id, id)), refreshSecret };
}

/** Lists a type before its first event. Publishing lists one by itself. */
export async function createEventType(
  ctx: TenantContext,
  { name, ...input }: CreateEventTypeInput,
): Promise<SavedEventType> {
  await checkRefreshUrl(ctx, input);
  const [id, tenantId] = [newId(), ctx.tenant.id];
  return changeConfiguration(ctx, async (tx) => {
    const { count } = await tx.eventType.createMany({ data: { id, tenantId, name }, skipDuplicates: true });
    if (count === 0)
      throw conflict("type_exists", `The catalogue has ${name} already.`, {
        name: "The catalogue has this type already.",
      });
    await audit(tx, ctx, "event_type.created", { kind: "eventType", id, name }, { refreshUrl: input.refreshUrl });
    return save(tx, ctx, await findEventType(tx, tenantId, id), input);
  });
}

export async function updateEventType(
  ctx: TenantContext,
  id: string,
  { revision, ...input }: UpdateEventTypeInput,
): Promise<SavedEventType> {
  await checkRefreshUrl(ctx, input);
  return changeConfiguration(ctx, async (tx) => {
    const before = await findEventType(tx, ctx.tenant.id, id);
    const fields = changedFields(editableFields(before), editableFields({ ...before, ...input }));
    if (fields.length === 0) return before;
    refuseUnseenChanges(revision, editableFields(before), fields);
    const details = { fields, refreshUrl: input.refreshUrl };
    await audit(tx, ctx, "event_type.updated", { kind: "eventType", id, name: before.name }, details);
    return save(tx, ctx, before, input);
  });
}

/** Its events stay, and the next one lists the type again, without a refresh URL. */
export function deleteEventType(ctx: TenantContext, id: string): Promise<void> {
  return changeConfiguration(ctx, async (tx) => {
    const { name } = await findEventType(tx, ctx.tenant.id, id);
    await tx.eventType.delete({ where: { id } });
    await audit(tx, ctx, "event_type.deleted", { kind: "eventType", id, name });
  });
}
