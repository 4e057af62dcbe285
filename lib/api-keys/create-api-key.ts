import type { TenantContext } from "@/lib/access/context";
import { SCOPES } from "@/lib/access/permissions";
import { forbidden } from "@/lib/errors/app-error";
import type { CreateApiKeyInput } from "./api-key-schemas";
import { issueKey, type IssuedKey } from "./issue-key";

export function createApiKey(
  ctx: TenantContext,
  { name, scopes = [...SCOPES] }: CreateApiKeyInput,
): Promise<IssuedKey> {
  const beyond = scopes.filter((scope) => !ctx.permissions.includes(scope));
  if (beyond.length > 0) throw forbidden(`A key can't give scopes that it lacks itself: ${beyond.join(", ")}.`);
  return issueKey(ctx.db, ctx, name, scopes);
}
