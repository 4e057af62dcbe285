import { slugFor } from "@/lib/accounts/access/tenant-names";
import { auditEntry, type Author } from "@/lib/accounts/audit/audit";
import { claimNames } from "@/lib/accounts/tenants/claim-names";
import { checkDefaultProfile } from "@/lib/accounts/tenants/default-profile";
import type { CreateTenantInput } from "@/lib/accounts/tenants/tenant-schemas";
import { newSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import type { Prisma, Tenant } from "@/lib/foundation/db/generated/client";
import { insertRows } from "@/lib/foundation/db/insert-rows";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { newId, newUlid } from "@/lib/foundation/ids/ulid";
import { PROFILES } from "@/lib/wire/profiles/built-in";

export const TENANT_DEFAULTS = { brand: "Hookwright", defaultProfile: "standard", apiVersion: "2026-09-01" } as const;

export interface NewTenant {
  row: Prisma.TenantCreateManyInput;
  /** One that was brought along and checked. */
  automationSecret?: string;
}

/** Customers choose their own names. The random end keeps one from taking a slug that means, or meant, another. */
export function madeUpSlug(name: string): string {
  return `${slugFor(name).slice(0, 40).replace(/-$/, "") || "tenant"}-${newUlid().slice(-8).toLowerCase()}`;
}

/** Their names must be locked and free. */
export async function insertTenants(
  tx: Transaction,
  ctx: Author & { keyring: Keyring },
  tenants: NewTenant[],
): Promise<void> {
  await insertRows(
    tx,
    "tenant",
    tenants.map(({ row }) => row),
  );
  await insertRows(
    tx,
    "signing_secret",
    tenants.map(
      ({ row, automationSecret }) =>
        newSigningSecret(ctx.keyring, secretOwner(row.id), PROFILES.automation, automationSecret).row,
    ),
  );
  await insertRows(
    tx,
    "audit_entry",
    tenants.map(({ row: tenant }) =>
      auditEntry({ ...ctx, tenant }, "tenant.created", { kind: "tenant", id: tenant.id, name: tenant.slug }),
    ),
  );
}

export async function createTenant(
  tx: Transaction,
  ctx: Author & { keyring: Keyring },
  { limits, ...input }: CreateTenantInput & Partial<Pick<Tenant, "id" | "isPlatform">>,
): Promise<Tenant> {
  await checkDefaultProfile(tx, input.defaultProfile);
  await claimNames(tx, input);
  const row = { id: newId(), name: input.slug, ...TENANT_DEFAULTS, ...input, ...limits };
  await insertTenants(tx, ctx, [{ row }]);
  return tx.tenant.findUniqueOrThrow({ where: { id: row.id } });
}
