import type { ProfileVersion } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { builtInProfile, PROFILES } from "@/lib/wire/profiles/built-in";
import { compileProfile, type Profile, type ProfileDefinition } from "@/lib/wire/profiles/profile";

export type StoredProfile = Pick<ProfileVersion, "name" | "version" | "definition">;

/** By all that is stored of a version, which never changes. */
const compiled = new Map<string, Profile>();

export function ownProfile({ name, version, definition }: StoredProfile): Profile {
  const ref = `${name}@${version}`;
  const key = ref + definition;
  if (!compiled.has(key)) compiled.set(key, compileProfile(JSON.parse(definition) as ProfileDefinition, ref));
  return compiled.get(key) as Profile;
}

/** By its name, as it is now, or by its `ref`, as it was then. */
export async function findProfile(db: Transaction, nameOrRef: string): Promise<Profile | undefined> {
  const builtIn = builtInProfile(nameOrRef);
  if (builtIn) return builtIn;
  const [name, version] = nameOrRef.split("@");
  const where = version ? { name, version: Number(version) } : { name, isLive: true };
  const row = await db.profileVersion.findFirst({ where });
  return row ? ownProfile(row) : undefined;
}

/** For a name or ref that was stored: a profile that is in use can't be deleted. */
export async function storedProfile(db: Transaction, nameOrRef: string): Promise<Profile> {
  const profile = await findProfile(db, nameOrRef);
  if (!profile) throw new Error(`There is no profile ${nameOrRef}.`);
  return profile;
}

/** The same for a list, with each read once. */
export async function storedProfiles(db: Transaction, namesOrRefs: string[]): Promise<(nameOrRef: string) => Profile> {
  const found = new Map<string, Profile>();
  for (const each of new Set(namesOrRefs)) found.set(each, await storedProfile(db, each));
  return (nameOrRef) => found.get(nameOrRef) as Profile;
}

/** What a stored request was made with. One from before requests said so has its webhook's first profile. */
export function refOf(
  request: { profileRef: string | null },
  webhook: { profile: string; firstProfile: string | null },
): string {
  return request.profileRef ?? webhook.firstProfile ?? webhook.profile;
}

export async function allProfiles(db: Transaction): Promise<Profile[]> {
  const own = await db.profileVersion.findMany({ where: { isLive: true }, orderBy: { name: "asc" } });
  return [...Object.values(PROFILES), ...own.map(ownProfile)];
}
