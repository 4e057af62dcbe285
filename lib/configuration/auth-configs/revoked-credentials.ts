import type { TenantContext } from "@/lib/accounts/access/context";
import { markRevoked, REVOKED, wasRevoked, type SecretValue } from "@/lib/configuration/secret-store/revoked-values";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { invalid } from "@/lib/foundation/errors";
import type { Credential } from "@/lib/wire/credentials";

/** A shorter user name beside a password is a name, even if it was once somebody's password too. */
const MIN_KEY_LENGTH = 16;

type Field = "value" | "username" | "password" | "clientSecret" | "privateKey";

/** The field of each type that holds its secret. */
export const SECRET_FIELD = {
  API_KEY: "value",
  BASIC: "password",
  HMAC: "value",
  OAUTH2: "clientSecret",
  MTLS: "privateKey",
} as const satisfies Record<Credential["type"], Field>;

const asItIs = (text: string): SecretValue => ({ text, inUse: text });

function valuesOf(credential: Credential): Partial<Record<Field, SecretValue>> {
  if (credential.type === "OAUTH2") return { clientSecret: asItIs(credential.clientSecret) };
  if (credential.type === "MTLS") return { privateKey: asItIs(credential.privateKey) };
  if (credential.type !== "BASIC") {
    const { type, value, location } = credential;
    return { value: { text: value, inUse: type === "API_KEY" ? (location.prefix ?? "") + value : value } };
  }
  const { username, password } = credential;
  const mayBeKey = password === "" || username.length >= MIN_KEY_LENGTH;
  return {
    ...(mayBeKey && { username: asItIs(username) }),
    ...(password !== "" && { password: asItIs(password) }),
  };
}

export async function revokeCredential(
  tx: Transaction,
  ctx: TenantContext,
  leaked: Credential,
  replacement: Credential,
): Promise<void> {
  // Some services take their key as the user name, with no password.
  const field = leaked.type === "BASIC" && leaked.password === "" ? "username" : SECRET_FIELD[leaked.type];
  const secret = valuesOf(leaked)[field] as SecretValue;
  if ((replacement as Partial<Record<Field, string>>)[field] === secret.text) {
    throw invalid({ [field]: "Give a new one. Otherwise the leaked one would still be used." });
  }
  await markRevoked(tx, ctx, [secret]);
}

/** A value that it had `before` passes, so that a revocation elsewhere doesn't stand in the way of other edits. */
export async function refuseRevoked(
  tx: Transaction,
  ctx: TenantContext,
  credential: Credential,
  before?: Credential,
): Promise<void> {
  for (const [field, value] of Object.entries(valuesOf(credential))) {
    const isNew = !before || valuesOf(before)[field as Field]?.text !== value.text;
    if (isNew && (await wasRevoked(tx, ctx, value))) throw invalid({ [field]: REVOKED });
  }
}
