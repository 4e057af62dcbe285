import { audit, type Author } from "@/lib/accounts/audit/audit";
import type { CreateTenantInput, TenantView } from "@/lib/accounts/tenants/tenant-schemas";
import { toTenantView } from "@/lib/accounts/tenants/update-tenant";
import { addSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import { advisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { conflict } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { generateSecret } from "@/lib/wire/secret-formats";

const DEFAULTS = { brand: "Hookwright", defaultProfile: "standard", apiVersion: "2026-09-01" } as const;

export async function createTenant(
  tx: Transaction,
  ctx: Author & { keyring: Keyring },
  input: CreateTenantInput,
): Promise<TenantView> {
  const { slug } = input;
  await advisoryLock(tx, `slug:${slug}`);
  if (await tx.tenant.findUnique({ where: { slug } })) {
    throw conflict("slug_taken", `Another tenant has the slug ${slug}.`, { slug: "Another tenant has this slug." });
  }
  const tenant = await tx.tenant.create({ data: { id: newId(), name: slug, ...DEFAULTS, ...input } });
  await addSigningSecret(tx, ctx.keyring, secretOwner(tenant.id), generateSecret("automation"));
  await audit(tx, { ...ctx, tenant }, "tenant.created", { kind: "tenant", id: tenant.id, name: slug });
  return toTenantView(tenant);
}
