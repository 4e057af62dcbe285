import type { TenantContext } from "@/lib/accounts/access/context";
import { AREAS, SCOPES, type Permission } from "@/lib/accounts/access/permissions";
import { forbidden } from "@/lib/foundation/errors";
import type { CreateApiKeyInput } from "./api-key-schemas";
import { issueKey, type IssuedKey } from "./issue-key";

/** A key can do no more than its maker, so what a portal link allows also bounds every key that descends from it. */
export function createApiKey(ctx: TenantContext, input: CreateApiKeyInput): Promise<IssuedKey> {
  const has = (permission: Permission): boolean => ctx.permissions.includes(permission);
  const { name, scopes = SCOPES.filter(has) } = input;
  const beyond = scopes.filter((scope) => !has(scope));
  if (beyond.length > 0) throw forbidden(`A key can't have scopes that its maker lacks: ${beyond.join(", ")}.`);
  return issueKey(ctx.db, ctx, name, scopes, AREAS.filter(has));
}
