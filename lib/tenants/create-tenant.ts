import { audit, type Author } from "@/lib/audit/audit";
import { takeTurn, type Transaction } from "@/lib/db/prisma";
import type { Keyring } from "@/lib/encryption/keyring";
import { conflict } from "@/lib/errors/app-error";
import { newId } from "@/lib/ids/ulid";
import { addSigningSecret, secretOwner } from "@/lib/secrets/signing-secrets";
import { generateSecret } from "@/lib/wire/secret-formats";
import type { CreateTenantInput, TenantView } from "./tenant-schemas";
import { toTenantView } from "./update-tenant";

const DEFAULTS = { brand: "Hookwright", defaultProfile: "standard", apiVersion: "2026-09-01" } as const;

export async function createTenant(
  tx: Transaction,
  ctx: Author & { keyring: Keyring },
  input: CreateTenantInput,
): Promise<TenantView> {
  const { slug } = input;
  await takeTurn(tx, `slug:${slug}`);
  if (await tx.tenant.findUnique({ where: { slug } })) {
    throw conflict("slug_taken", `Another tenant has the slug ${slug}.`, { slug: "Another tenant has this slug." });
  }
  const tenant = await tx.tenant.create({ data: { id: newId(), name: slug, ...DEFAULTS, ...input } });
  await addSigningSecret(tx, ctx.keyring, secretOwner(tenant.id), generateSecret("automation"));
  await audit(tx, { ...ctx, tenant }, "tenant.created", { kind: "tenant", id: tenant.id, name: slug });
  return toTenantView(tenant);
}
