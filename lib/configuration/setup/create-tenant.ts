import { audit, type Author } from "@/lib/accounts/audit/audit";
import { claimNames } from "@/lib/accounts/tenants/claim-names";
import { checkDefaultProfile } from "@/lib/accounts/tenants/default-profile";
import type { CreateTenantInput } from "@/lib/accounts/tenants/tenant-schemas";
import { addSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { newId } from "@/lib/foundation/ids/ulid";
import { PROFILES } from "@/lib/wire/profiles/built-in";

const DEFAULTS = { brand: "Hookwright", defaultProfile: "standard", apiVersion: "2026-09-01" } as const;

export async function createTenant(
  tx: Transaction,
  ctx: Author & { keyring: Keyring },
  { limits, ...input }: CreateTenantInput & Partial<Pick<Tenant, "id" | "isPlatform">>,
): Promise<Tenant> {
  const { slug } = input;
  await checkDefaultProfile(tx, input.defaultProfile);
  await claimNames(tx, input);
  const tenant = await tx.tenant.create({ data: { id: newId(), name: slug, ...DEFAULTS, ...input, ...limits } });
  await addSigningSecret(tx, ctx.keyring, secretOwner(tenant.id), PROFILES.automation);
  await audit(tx, { ...ctx, tenant }, "tenant.created", { kind: "tenant", id: tenant.id, name: slug });
  return tenant;
}
