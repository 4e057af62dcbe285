import { CUSTOMERS, findTenant } from "@/lib/accounts/access/find-tenant";
import { SCOPES } from "@/lib/accounts/access/permissions";
import { noSuchTenant } from "@/lib/accounts/access/tenant-names";
import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import { AppError, conflict } from "@/lib/foundation/errors";
import { validate } from "@/lib/foundation/schemas/validate";
import type { Services } from "@/lib/runtime/services";
import { createPlatformKeyInput } from "./api-key-schemas";
import { insertKey, issueKey } from "./change-api-keys";
import { PLATFORM_KEYS } from "./find-api-keys";

/** How a later set-up knows the keys of an earlier one. A key's name never changes. */
const SETUP_KEY_NAME = "hookwright setup";

async function requireTenant({ db, pool }: Services, name: string): Promise<Tenant> {
  const tenant = await findTenant(pool, name);
  if (tenant) return tenant;
  const known = await db.tenant.findMany({ where: CUSTOMERS, orderBy: { slug: "asc" }, take: 20 });
  const hint =
    known.length > 0 ? `Tenants here: ${known.map((each) => each.slug).join(", ")}.` : "There are no tenants yet.";
  throw new AppError("not_found", `${noSuchTenant(name)} ${hint}`);
}

/** With no tenant, a platform key. */
export async function createKeyFromCli(
  services: Services,
  { tenantName, name }: { tenantName: string | null; name: string },
): Promise<string> {
  const tenant = tenantName === null ? undefined : await requireTenant(services, tenantName);
  const input = validate(createPlatformKeyInput, { name });
  return (await issueKey(services.db, { ...COMMAND_LINE, tenant }, input.name, SCOPES)).key;
}

/** The platform key of `hookwright setup`: the one that was brought, or else one that is made, once. Set-up must be locked. */
export async function ensureSetupKey(tx: Transaction, brought?: string): Promise<{ note: string; newKey?: string }> {
  const same = brought && (await tx.apiKey.findUnique({ where: { keyHash: hashToken(brought) } }));
  if (same) {
    if (same.tenantId === null && same.revokedAt === null) return { note: "The platform key exists already." };
    const problem = same.revokedAt ? "was revoked, and stays so" : "is a tenant's key";
    throw conflict("key_unusable", `The given key ${problem}. Give a new one. Nothing was changed.`);
  }

  const earlier = await tx.apiKey.findMany({ where: { ...PLATFORM_KEYS, name: SETUP_KEY_NAME } });
  const live = earlier.flatMap(({ prefix, revokedAt }) => (revokedAt ? [] : `${prefix}…`)).join(", ");
  if (!brought && earlier.length > 0) {
    const state = live ? `(${live}), which can't be shown again` : "that has been revoked";
    return {
      note: `An earlier set-up made a platform key ${state}. For another, run \`hookwright key create --platform\`.`,
    };
  }

  const { key } = await insertKey(tx, COMMAND_LINE, { name: SETUP_KEY_NAME, scopes: SCOPES, key: brought });
  if (!brought) return { note: "Made a platform key, which is shown only this once.", newKey: key };
  const others = live && ` An earlier set-up's key (${live}) works until it is revoked in the console.`;
  return { note: `Stored the given platform key.${others}` };
}
