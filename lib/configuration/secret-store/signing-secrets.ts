import type { SigningSecret, Webhook } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { newId } from "@/lib/foundation/ids/ulid";
import { publicHalfOf } from "@/lib/wire/key-pairs";
import { builtInProfile } from "@/lib/wire/profiles/built-in";
import type { Profile } from "@/lib/wire/profiles/profile";
import { generateSecret, publicKeyText, canonicalSecret, secretPrefix } from "@/lib/wire/secret-formats";

/** A webhook, or an event type with a refresh URL. With neither, the tenant: its secret is the automation secret. */
export type SecretOwner = Pick<SigningSecret, "tenantId" | "webhookId" | "eventTypeId">;

export function secretOwner(tenantId: string, holder: Partial<Omit<SecretOwner, "tenantId">> = {}): SecretOwner {
  return { tenantId, webhookId: holder.webhookId ?? null, eventTypeId: holder.eventTypeId ?? null };
}

/** Whose secrets sign this webhook's requests. */
export function signerOf({ id, tenantId, profile }: Pick<Webhook, "id" | "tenantId" | "profile">): SecretOwner {
  return secretOwner(tenantId, builtInProfile(profile)?.secret?.owner === "tenant" ? {} : { webhookId: id });
}

/** What a receiver verifies with. Of a key pair, that is the public half alone. */
export function receiversSecret(profile: Profile, stored: string): string {
  return profile.secret?.isKeyPair ? publicKeyText(profile, publicHalfOf(stored)) : canonicalSecret(profile, stored);
}

/** The row of one that was brought along and checked, or else of a new one, and what its receiver verifies with. */
export function newSigningSecret(
  keyring: Keyring,
  owner: SecretOwner,
  profile: Profile,
  brought?: string,
): { row: Omit<SigningSecret, "expiresAt" | "remindedAt" | "createdAt">; secret: string } {
  const id = newId();
  const value = brought ? canonicalSecret(profile, brought) : generateSecret(profile);
  const publicKey = profile.secret?.isKeyPair ? new Uint8Array(publicHalfOf(value)) : null;
  const revealable = publicKey !== null || profile.secret?.revealable === true;
  const sealedValue = keyring.seal(`signing_secret:${id}`, value);
  const row = { id, ...owner, sealedValue, prefix: secretPrefix(profile, value), revealable, publicKey };
  return { row, secret: receiversSecret(profile, value) };
}

export async function addSigningSecret(
  tx: Transaction,
  ...given: Parameters<typeof newSigningSecret>
): Promise<{ id: string; prefix: string; secret: string }> {
  const { row, secret } = newSigningSecret(...given);
  await tx.signingSecret.create({ data: row });
  return { id: row.id, prefix: row.prefix, secret };
}

export function openSigningSecret(
  keyring: Keyring,
  { id, sealedValue }: { id: string; sealedValue: Uint8Array },
): string {
  return keyring.open(`signing_secret:${id}`, sealedValue);
}

/** The current secret, then those whose overlap still runs, newest first. */
export function findLiveSecrets(db: Transaction, owner: SecretOwner): Promise<SigningSecret[]> {
  return db.signingSecret.findMany({
    where: { ...owner, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] },
    orderBy: [{ expiresAt: { sort: "desc", nulls: "first" } }, { id: "desc" }],
  });
}
