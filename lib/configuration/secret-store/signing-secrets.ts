import type { SigningSecret, Webhook } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { newId } from "@/lib/foundation/ids/ulid";
import { PROFILES } from "@/lib/wire/profiles";
import { secretPrefix } from "@/lib/wire/secret-formats";

/** A webhook, or an event type with a refresh URL. With neither, the tenant: its secret is the automation secret. */
export type SecretOwner = Pick<SigningSecret, "tenantId" | "webhookId" | "eventTypeId">;

export function secretOwner(tenantId: string, holder: Partial<Omit<SecretOwner, "tenantId">> = {}): SecretOwner {
  return { tenantId, webhookId: holder.webhookId ?? null, eventTypeId: holder.eventTypeId ?? null };
}

/** Whose secrets sign this webhook's requests. */
export function signerOf({ id, tenantId, profile }: Pick<Webhook, "id" | "tenantId" | "profile">): SecretOwner {
  return secretOwner(tenantId, PROFILES[profile].secret?.owner === "tenant" ? {} : { webhookId: id });
}

export function addSigningSecret(
  tx: Transaction,
  keyring: Keyring,
  owner: SecretOwner,
  secret: string,
): Promise<SigningSecret> {
  const id = newId();
  const sealedValue = keyring.seal(`signing_secret:${id}`, secret);
  return tx.signingSecret.create({ data: { id, ...owner, sealedValue, prefix: secretPrefix(secret) } });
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
