import type { Tenant } from "@/lib/foundation/db/generated/client";
import { advisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import { conflict } from "@/lib/foundation/errors";

export type UniqueName = { externalId: string } | { slug: string };

/** No other transaction can take these names until this one ends. Sorted, external ids come first, as everywhere. */
export function lockNames(tx: Transaction, names: UniqueName[]): Promise<void> {
  return advisoryLock(tx, ...names.map((name) => JSON.stringify(name)).sort());
}

/** Locks the name, and answers with the tenant that has it. */
export async function holdName(tx: Transaction, name: UniqueName): Promise<Tenant | null> {
  await lockNames(tx, [name]);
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
