import type { AuditTarget } from "@/lib/accounts/audit/audit";
import type { Source } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { nonceOf } from "@/lib/foundation/encryption/cipher";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { notFound } from "@/lib/foundation/errors";
import type { EditableFields } from "@/lib/foundation/schemas/revisions";

export async function findSource(db: Transaction, tenantId: string, id: string): Promise<Source> {
  const source = await db.source.findFirst({ where: { id, tenantId } });
  if (!source) throw notFound("source");
  return source;
}

export function editableFields({ name, allowedSourceIps, webhookId, sealedCredentials }: Source): EditableFields {
  return { name, allowedSourceIps, webhookId, credentials: nonceOf(sealedCredentials) };
}

export function sourceAsTarget({ id, name }: Source): AuditTarget {
  return { kind: "source", id, name };
}

export function sealCredentials(keyring: Keyring, sourceId: string, credentials: object): Buffer<ArrayBuffer> {
  return keyring.seal(`webhook_source:${sourceId}`, JSON.stringify(credentials));
}

export function openCredentials(keyring: Keyring, source: { id: string; sealedCredentials: Uint8Array }): object {
  return JSON.parse(keyring.open(`webhook_source:${source.id}`, source.sealedCredentials)) as object;
}
