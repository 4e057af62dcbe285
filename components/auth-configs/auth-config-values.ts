import type { CredentialLocation } from "@/lib/wire/credentials";
import type { operations } from "@/sdk/generated/openapi";
import { AUTH_TYPES, type AuthConfig } from "./use-auth-configs";

export interface AuthConfigValues {
  name: string;
  type: AuthConfig["type"];
  value: string;
  username: string;
  password: string;
  location: Required<CredentialLocation>;
  encoding: "hex" | "base64";
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope: string;
  audience: string;
  credentialsIn: "HEADER" | "BODY";
  certificate: string;
  privateKey: string;
}

export function valuesOf(config?: AuthConfig): AuthConfigValues {
  return {
    name: config?.name ?? "",
    type: config?.type ?? "API_KEY",
    value: "",
    username: "",
    password: "",
    location: { in: "HEADER", name: AUTH_TYPES.API_KEY.usualName ?? "", prefix: "", ...config?.location },
    encoding: config?.encoding ?? "hex",
    tokenUrl: config?.tokenUrl ?? "",
    clientId: config?.clientId ?? "",
    clientSecret: "",
    scope: config?.scope ?? "",
    audience: config?.audience ?? "",
    credentialsIn: config?.credentialsIn ?? "HEADER",
    certificate: config?.certificate ?? "",
    privateKey: "",
  };
}

type NewFields = operations["createAuthConfig"]["requestBody"]["content"]["application/json"];

const FIELDS: Record<AuthConfig["type"], (keyof AuthConfigValues)[]> = {
  API_KEY: ["location", "value"],
  BASIC: ["username", "password"],
  HMAC: ["location", "encoding", "value"],
  OAUTH2: ["tokenUrl", "clientId", "clientSecret", "scope", "audience", "credentialsIn"],
  MTLS: ["certificate", "privateKey"],
};

/** The name and the fields of the chosen type, less those of `unlessBlank` that are blank. */
function fieldsOf(values: AuthConfigValues, unlessBlank: string[]): Partial<AuthConfigValues> {
  const names = FIELDS[values.type].filter((name) => values[name] !== "" || !unlessBlank.includes(name));
  return { name: values.name, ...Object.fromEntries(names.map((name) => [name, values[name]])) };
}

/** An HMAC's key that was left blank is generated. */
export function newFields(values: AuthConfigValues): NewFields {
  return { type: values.type, ...fieldsOf(values, values.type === "HMAC" ? ["value"] : []) } as NewFields;
}

/** A secret that was left blank stays as it is. */
export function editedFields(values: AuthConfigValues): Partial<AuthConfigValues> {
  return fieldsOf(values, ["value", "username", "password", "clientSecret", "privateKey"]);
}
