import { sharedAdvisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import { invalid } from "@/lib/foundation/errors";
import { builtInProfile } from "@/lib/wire/profiles/built-in";

/** No profile is changed or deleted while a transaction shares this lock. Take it before any other. */
export const PROFILES_LOCK = "profiles";

export async function checkDefaultProfile(tx: Transaction, name: string | undefined): Promise<void> {
  if (name === undefined || builtInProfile(name)) return;
  await sharedAdvisoryLock(tx, PROFILES_LOCK);
  const count = await tx.profileVersion.count({ where: { name, isLive: true } });
  if (count === 0) throw invalid({ defaultProfile: "No profile has this name." });
}
