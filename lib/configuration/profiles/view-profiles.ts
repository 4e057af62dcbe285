import type { Transaction } from "@/lib/foundation/db/prisma";
import { notFound } from "@/lib/foundation/errors";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { revisionOf } from "@/lib/foundation/schemas/revisions";
import { builtInProfile } from "@/lib/wire/profiles/built-in";
import type { Profile } from "@/lib/wire/profiles/profile";
import { allProfiles, findProfile } from "@/lib/configuration/profile-store/find-profiles";
import type { ProfileView } from "./profile-schemas";

/** With the defaults filled in, and the body as JSON text. */
export function editableFields(
  profile: Profile,
): Omit<ProfileView, "name" | "builtIn" | "body" | "revision"> & { body: string } {
  const { name, ref, definition, envelope, signatures, fallsBackToOlderSecret, ...rules } = profile;
  const { headers = {}, signature = null } = definition;
  return { ...rules, body: envelope?.json ?? '"data"', headers, signature };
}

export function toProfileView(profile: Profile): ProfileView {
  const { name } = profile;
  const fields = editableFields(profile);
  const body = new RawJson(Buffer.from(fields.body));
  return { name, builtIn: !!builtInProfile(name), ...fields, body, revision: revisionOf(fields) };
}

export async function listProfiles(db: Transaction): Promise<{ data: ProfileView[] }> {
  return { data: (await allProfiles(db)).map(toProfileView) };
}

export async function viewProfile(db: Transaction, name: string): Promise<ProfileView> {
  const profile = await findProfile(db, name);
  if (!profile) throw notFound("profile");
  return toProfileView(profile);
}
