// A revoked value has leaked, so it is never again a secret in its tenant. Only keyed fingerprints of it are kept.
import type { TenantContext } from "@/lib/accounts/access/context";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Profile } from "@/lib/wire/profiles/profile";
import { ambiguityProblem, canonicalSecret, keyOf, secretProblem } from "@/lib/wire/secret-formats";

export const REVOKED = "This value was revoked as leaked, and can't be used again. Use a new one.";

type InTenant = Pick<TenantContext, "keyring" | "tenant">;

export interface SecretValue {
  text: string;
  /** What it comes to in use: a MAC's key, or a token behind its prefix. Two spellings of one value agree in this. */
  inUse: string | Buffer;
}

function fingerprintsOf({ keyring, tenant }: InTenant, { text, inUse }: SecretValue): Buffer<ArrayBuffer>[] {
  const bare = text.replace(/^whsec_|={1,2}$/g, "");
  return [bare, inUse].map((form) => keyring.fingerprint(`revoked in ${tenant.id}`, Buffer.from(form).toString("hex")));
}

export async function markRevoked(tx: Transaction, ctx: TenantContext, values: SecretValue[]): Promise<void> {
  const fingerprints = values.flatMap((value) => fingerprintsOf(ctx, value));
  const data = fingerprints.map((fingerprint) => ({ tenantId: ctx.tenant.id, fingerprint }));
  await tx.revokedSecret.createMany({ data, skipDuplicates: true });
}

export async function wasRevoked(db: Transaction, ctx: InTenant, value: SecretValue): Promise<boolean> {
  const where = { tenantId: ctx.tenant.id, fingerprint: { in: fingerprintsOf(ctx, value) } };
  return (await db.revokedSecret.count({ where })) > 0;
}

/** Why a secret that was brought along can't become a signing secret in this tenant, or null. */
export async function broughtSecretProblem(
  db: Transaction,
  ctx: InTenant,
  profile: Profile,
  secret: string,
): Promise<string | null> {
  const problem = secretProblem(profile, secret) ?? ambiguityProblem(profile, secret);
  if (problem) return problem;
  return (await wasRevoked(db, ctx, { text: secret, inUse: keyOf(profile, canonicalSecret(profile, secret)) }))
    ? REVOKED
    : null;
}
