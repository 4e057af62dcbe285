import type { Tenant } from "@/lib/foundation/db/generated/client";
import { advisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import { conflict } from "@/lib/foundation/errors";

export type UniqueName = { externalId: string } | { slug: string };

/** The tenant that has this name. If none has, no other transaction can take the name until this one ends. */
export async function holdName(tx: Transaction, name: UniqueName): Promise<Tenant | null> {
  await advisoryLock(tx, JSON.stringify(name));
  return tx.tenant.findUnique({ where: name });
}

export async function claimNames(
  tx: Transaction,
  { externalId, slug }: { externalId?: string | null; slug?: string },
): Promise<void> {
  if (externalId && (await holdName(tx, { externalId }))) {
    const fields = { externalId: "Another tenant has this external id." };
    throw conflict("external_id_taken", `Another tenant has the external id ${externalId}.`, fields);
  }
  if (slug && (await holdName(tx, { slug }))) {
    throw conflict("slug_taken", `Another tenant has the slug ${slug}.`, { slug: "Another tenant has this slug." });
  }
}
