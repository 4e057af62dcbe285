import { randomBytes } from "node:crypto";
import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { newId } from "@/lib/foundation/ids/ulid";
import type { Credential } from "@/lib/wire/credentials";
import type { CreateAuthConfigInput, NewAuthConfig } from "./auth-config-schemas";
import { withTrimmedToken } from "./credential-problems";
import { authConfigAsTarget, findAuthConfig } from "./find-auth-config";
import { refuseRevoked } from "./revoked-credentials";
import { sealCredential } from "./stored-credential";

export function generateHmacKey(): string {
  return randomBytes(32).toString("hex");
}

export function createAuthConfig(
  ctx: TenantContext,
  { name, ...given }: CreateAuthConfigInput,
): Promise<NewAuthConfig> {
  const generated = given.type === "HMAC" && given.value === undefined ? { value: generateHmacKey() } : {};
  const credential = {
    ...(given.type === "HMAC" && { encoding: "hex" }),
    ...withTrimmedToken(given.type, given),
    ...generated,
  } as Credential;

  const id = newId();
  const tenantId = ctx.tenant.id;
  return ctx.db.$transaction(async (tx) => {
    await refuseRevoked(tx, ctx, credential);
    await tx.authConfig.create({ data: { id, tenantId, name, ...sealCredential(ctx.keyring, id, credential) } });
    await audit(tx, ctx, "auth_config.created", authConfigAsTarget({ id, name }), { type: given.type });
    return { ...(await findAuthConfig(tx, tenantId, id)), ...generated };
  });
}
