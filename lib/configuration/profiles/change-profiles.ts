import { z } from "zod";
import type { ActorContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { PROFILES_LOCK } from "@/lib/accounts/tenants/default-profile";
import { advisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import { conflict, invalid, notFound, refuseIfAny } from "@/lib/foundation/errors";
import { profileName } from "@/lib/foundation/schemas/fields";
import { changedFields, refuseUnseenChanges } from "@/lib/foundation/schemas/revisions";
import { validate } from "@/lib/foundation/schemas/validate";
import { builtInProfile } from "@/lib/wire/profiles/built-in";
import { compileProfile, type Profile, type ProfileDefinition } from "@/lib/wire/profiles/profile";
import { profileProblems, unsentValueProblems } from "@/lib/wire/profiles/profile-problems";
import { findProfile, ownProfile } from "@/lib/configuration/profile-store/find-profiles";
import { refuseIfUsed, refuseMisfits } from "./profile-users";
import type { ProfileView, PutProfileInput, UpdateProfileInput } from "./profile-schemas";
import { editableFields, toProfileView } from "./view-profiles";

const MAX_PROFILES = 200;

/** No webhook, secret or default profile changes meanwhile, in any tenant. */
function changeProfile<Result>(
  { db }: ActorContext,
  name: string,
  change: (tx: Transaction, before: Profile | undefined) => Promise<Result>,
): Promise<Result> {
  if (builtInProfile(name))
    throw conflict("built_in", `${name} is built in. Make a copy under another name.`, {
      name: "A built-in profile has this name.",
    });
  return db.$transaction(async (tx) => {
    await advisoryLock(tx, PROFILES_LOCK);
    return change(tx, await findProfile(tx, name));
  });
}

async function saveVersion(
  tx: Transaction,
  ctx: ActorContext,
  before: Profile | undefined,
  definition: ProfileDefinition,
  revision?: string,
): Promise<ProfileView> {
  const { name } = definition;
  refuseIfAny(profileProblems(definition));
  const after = compileProfile(definition);
  refuseIfAny(unsentValueProblems(after));
  const fields = before && changedFields(editableFields(before), editableFields(after));
  if (before && fields) {
    if (fields.length === 0) return toProfileView(before);
    refuseUnseenChanges(revision, editableFields(before), fields);
    await refuseMisfits(tx, ctx.keyring, before, after);
    await tx.profileVersion.updateMany({ where: { name }, data: { isLive: false } });
    await tx.$executeRaw`
      update hookwright.tenant set configuration_version = configuration_version + 1
      where id in (select tenant_id from hookwright.tenant_webhook where profile = ${name} and deleted_at is null)`;
  } else if ((await tx.profileVersion.count({ where: { isLive: true } })) >= MAX_PROFILES) {
    throw conflict("too_many_profiles", `There are ${MAX_PROFILES} profiles already. Delete one first.`);
  }
  const version = (await tx.profileVersion.count({ where: { name } })) + 1;
  const row = await tx.profileVersion.create({ data: { name, version, definition: JSON.stringify(definition) } });
  await audit(tx, ctx, before ? "profile.updated" : "profile.created", { name }, { fields });
  return toProfileView(ownProfile(row));
}

function refuseOtherName(name: string, input: { name?: string }): void {
  if ((input.name ?? name) !== name) throw invalid({ name: "Differs from the path. A profile's name never changes." });
}

export function createProfile(ctx: ActorContext, definition: ProfileDefinition): Promise<ProfileView> {
  const { name } = definition;
  return changeProfile(ctx, name, (tx, before) => {
    if (before)
      throw conflict("name_taken", `Another profile has the name ${name}.`, { name: "Another profile has this name." });
    return saveVersion(tx, ctx, before, definition);
  });
}

export function putProfile(
  ctx: ActorContext,
  pathName: string,
  input: PutProfileInput,
): Promise<{ profile: ProfileView; isNew: boolean }> {
  const { name } = validate(z.object({ name: profileName }), { name: pathName });
  refuseOtherName(name, input);
  return changeProfile(ctx, name, async (tx, before) => ({
    profile: await saveVersion(tx, ctx, before, { ...input, name }),
    isNew: !before,
  }));
}

export function updateProfile(
  ctx: ActorContext,
  name: string,
  { revision, ...input }: UpdateProfileInput,
): Promise<ProfileView> {
  return changeProfile(ctx, name, (tx, before) => {
    if (!before) throw notFound("profile");
    refuseOtherName(name, input);
    return saveVersion(tx, ctx, before, { ...before.definition, ...input, name }, revision);
  });
}

export function deleteProfile(ctx: ActorContext, name: string): Promise<void> {
  return changeProfile(ctx, name, async (tx, before) => {
    if (!before) throw notFound("profile");
    await refuseIfUsed(tx, name);
    await tx.profileVersion.updateMany({ where: { name }, data: { isLive: false } });
    await audit(tx, ctx, "profile.deleted", { name });
  });
}
