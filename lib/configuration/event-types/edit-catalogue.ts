import type { TenantContext } from "@/lib/accounts/access/context";
import { audit, urlDetails } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { addSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { urlOrOrigin, storeUrl } from "@/lib/foundation/encryption/stored-urls";
import { conflict, invalid } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { changedFields, refuseUnseenChanges } from "@/lib/foundation/schemas/revisions";
import { generateSecret } from "@/lib/wire/secret-formats";
import type { CreateEventTypeInput, SavedEventType, UpdateEventTypeInput } from "./event-type-schemas";
import { editableFields, findEventType, toEventTypeView, type FoundEventType } from "./find-event-types";

/** Asks DNS, so it is called before the transaction. */
async function checkRefreshUrl({ egress }: TenantContext, { refreshUrl }: UpdateEventTypeInput): Promise<void> {
  const problem = refreshUrl && (await egress.destinationProblem(refreshUrl));
  if (problem) throw invalid({ refreshUrl: problem });
}

/** A refresh URL gets its secret when it is first set, and loses it when it is taken off. */
async function save(
  tx: Transaction,
  ctx: TenantContext,
  before: FoundEventType,
  action: "created" | "updated",
  { revision, description, example, refreshUrl }: UpdateEventTypeInput,
): Promise<SavedEventType> {
  const { id, name } = before;
  const data = { description, example: example && new Uint8Array(example.bytes) };
  const urlBefore = before.refreshUrl && urlOrOrigin(ctx.keyring, before.refreshUrl);
  const fields = changedFields({ ...before, refreshUrl: urlBefore }, { ...data, refreshUrl });
  if (fields.length === 0 && action === "updated") return toEventTypeView(ctx, before);
  refuseUnseenChanges(revision, editableFields(before), fields);

  const hasMoved = fields.includes("refreshUrl");
  const url = hasMoved && refreshUrl ? await storeUrl(tx, ctx.keyring, ctx.tenant.id, refreshUrl) : null;
  await tx.eventType.update({ where: { id }, data: { ...data, ...(hasMoved && { refreshUrlId: url?.id ?? null }) } });
  const details = { ...(action === "updated" && { fields }), ...(hasMoved && urlDetails("refreshUrl", url)) };
  await audit(tx, ctx, `event_type.${action}`, { kind: "eventType", id, name }, details);

  const owner = secretOwner(ctx.tenant.id, { eventTypeId: id });
  const refreshSecret = url && !urlBefore ? generateSecret("standard") : undefined;
  if (refreshSecret) await addSigningSecret(tx, ctx.keyring, owner, refreshSecret);
  if (refreshUrl === null) {
    await tx.signingSecret.deleteMany({ where: owner });
    await tx.notification.deleteMany({ where: { eventTypeId: id, kind: "rotation_due" } });
  }
  return { ...toEventTypeView(ctx, await findEventType(tx, ctx.tenant.id, id)), refreshSecret };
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
    return save(tx, ctx, await findEventType(tx, tenantId, id), "created", input);
  });
}

export async function updateEventType(
  ctx: TenantContext,
  id: string,
  input: UpdateEventTypeInput,
): Promise<SavedEventType> {
  await checkRefreshUrl(ctx, input);
  return changeConfiguration(ctx, async (tx) =>
    save(tx, ctx, await findEventType(tx, ctx.tenant.id, id), "updated", input),
  );
}

/** Its events stay, and the next one lists the type again, without a refresh URL. */
export function deleteEventType(ctx: TenantContext, id: string): Promise<void> {
  return changeConfiguration(ctx, async (tx) => {
    const { name } = await findEventType(tx, ctx.tenant.id, id);
    await tx.eventType.delete({ where: { id } });
    await audit(tx, ctx, "event_type.deleted", { kind: "eventType", id, name });
  });
}
