import type { TenantContext } from "@/lib/accounts/access/context";
import { audit, urlDetails } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { addSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { urlOrOrigin, storeUrl } from "@/lib/foundation/encryption/stored-urls";
import { conflict, invalid } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { changedFields, refuseUnseenChanges } from "@/lib/foundation/schemas/revisions";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import type { CreateEventTypeInput, SavedEventType, UpdateEventTypeInput } from "./event-type-schemas";
import {
  editableFields,
  findEventType,
  lookUpEventTypeNamed,
  toEventTypeView,
  type FoundEventType,
} from "./find-event-types";

/** Asks DNS, so it is called before the transaction. */
async function checkRefreshUrl({ egress }: TenantContext, { refreshUrl }: UpdateEventTypeInput): Promise<void> {
  const problem = refreshUrl && (await egress.destinationProblem(refreshUrl));
  if (problem) throw invalid({ refreshUrl: problem });
}

const PLATFORM_ONLY = "This type belongs to the platform's catalogue, and only the platform can change or remove it.";

/** The tenant's own row. A platform's type has none before its first event, which may be on its way. */
async function ownRowOf(tx: Transaction, tenantId: string, { id, name, ownId }: FoundEventType): Promise<string> {
  if (ownId) return ownId;
  await tx.eventType.createMany({ data: { id: newId(), tenantId, name }, skipDuplicates: true });
  return (await findEventType(tx, tenantId, id)).ownId as string;
}

/** A refresh URL gets its secret when it is first set, and loses it when it is taken off. */
async function save(
  tx: Transaction,
  ctx: TenantContext,
  before: FoundEventType,
  action: "created" | "updated",
  { revision, description, example, refreshUrl }: UpdateEventTypeInput,
): Promise<SavedEventType> {
  const { name, isPlatformType } = before;
  const data = { description, example: example && new Uint8Array(example.bytes) };
  const urlBefore = before.refreshUrl && urlOrOrigin(ctx.keyring, before.refreshUrl);
  const fields = changedFields({ ...before, refreshUrl: urlBefore }, { ...data, refreshUrl });
  if (fields.length === 0 && action === "updated") return toEventTypeView(ctx, before);
  refuseUnseenChanges(revision, editableFields(before), fields);
  const refused = isPlatformType ? fields.filter((field) => field !== "refreshUrl") : [];
  if (refused.length > 0) {
    throw conflict("platform_type", PLATFORM_ONLY, Object.fromEntries(refused.map((field) => [field, PLATFORM_ONLY])));
  }

  const id = await ownRowOf(tx, ctx.tenant.id, before);
  const hasMoved = fields.includes("refreshUrl");
  const url = hasMoved && refreshUrl ? await storeUrl(tx, ctx.keyring, ctx.tenant.id, refreshUrl) : null;
  await tx.eventType.update({
    where: { id },
    data: { ...(!isPlatformType && data), ...(hasMoved && { refreshUrlId: url?.id ?? null }) },
  });
  const details = { ...(action === "updated" && { fields }), ...(hasMoved && urlDetails("refreshUrl", url)) };
  await audit(tx, ctx, `event_type.${action}`, { kind: "eventType", id: before.id, name }, details);

  const owner = secretOwner(ctx.tenant.id, { eventTypeId: id });
  const added = url && !urlBefore ? await addSigningSecret(tx, ctx.keyring, owner, PROFILES.standard) : undefined;
  if (refreshUrl === null) {
    await tx.signingSecret.deleteMany({ where: owner });
    await tx.notification.deleteMany({ where: { eventTypeId: id, kind: "rotation_due" } });
  }
  return { ...toEventTypeView(ctx, await findEventType(tx, ctx.tenant.id, id)), refreshSecret: added?.secret };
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
    const type = (await lookUpEventTypeNamed(tx, tenantId, name)) as FoundEventType;
    if (count === 0 || type.isPlatformType)
      throw conflict("type_exists", `The catalogue has ${name} already.`, {
        name: "The catalogue has this type already.",
      });
    return save(tx, ctx, type, "created", input);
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
    const { name, isPlatformType } = await findEventType(tx, ctx.tenant.id, id);
    if (isPlatformType) throw conflict("platform_type", PLATFORM_ONLY);
    await tx.eventType.delete({ where: { id } });
    await audit(tx, ctx, "event_type.deleted", { kind: "eventType", id, name });
  });
}
