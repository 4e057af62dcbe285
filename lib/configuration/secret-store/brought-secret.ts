import type { TenantContext } from "@/lib/accounts/access/context";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { ProfileName } from "@/lib/wire/profiles";
import { ambiguityProblem, macKey, secretProblem } from "@/lib/wire/secret-formats";
import { REVOKED, wasRevoked } from "./revoked-values";

/** Why a secret that was brought along can't become a signing secret in this tenant, or null. */
export async function broughtSecretProblem(
  db: Transaction,
  ctx: TenantContext,
  profile: ProfileName,
  secret: string,
): Promise<string | null> {
  const problem = secretProblem(profile, secret) ?? ambiguityProblem(profile, secret);
  return problem ?? ((await wasRevoked(db, ctx, { text: secret, inUse: macKey(profile, secret) })) ? REVOKED : null);
}
