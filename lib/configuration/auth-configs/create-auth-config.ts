import { randomBytes } from "node:crypto";
import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { refuseIfAny } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import type { Credential } from "@/lib/wire/credentials";
import type { CreateAuthConfigInput, NewAuthConfig } from "./auth-config-schemas";
import { credentialProblems, tidied, tokenUrlProblems } from "./credential-problems";
import { authConfigAsTarget, findAuthConfig } from "./find-auth-config";
import { refuseRevoked } from "./revoked-credentials";
import { BLANK_VALUES, sealCredential } from "./stored-credential";

export function generateHmacKey(): string {
  return randomBytes(32).toString("hex");
}

export async function createAuthConfig(
  ctx: TenantContext,
  { name, ...given }: CreateAuthConfigInput,
): Promise<NewAuthConfig> {
  const generated = given.type === "HMAC" && given.value === undefined ? { value: generateHmacKey() } : {};
  const defaults = { ...BLANK_VALUES[given.type], ...(given.type === "HMAC" && { encoding: "hex" }) };
  const credential = tidied({ ...defaults, ...given, ...generated } as Credential);
  const tokenUrl = given.type === "OAUTH2" ? given.tokenUrl : undefined;
  refuseIfAny({ ...credentialProblems(credential), ...(await tokenUrlProblems(ctx, tokenUrl)) });

  const id = newId();
  const tenantId = ctx.tenant.id;
  return ctx.db.$transaction(async (tx) => {
    await refuseRevoked(tx, ctx, credential);
    await tx.authConfig.create({ data: { id, tenantId, name, ...sealCredential(ctx.keyring, id, credential) } });
    await audit(tx, ctx, "auth_config.created", authConfigAsTarget({ id, name }), { type: given.type });
    return { ...(await findAuthConfig(tx, ctx, id)), ...generated };
  });
}
