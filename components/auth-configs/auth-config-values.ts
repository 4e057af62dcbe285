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
}

export function valuesOf(config?: AuthConfig): AuthConfigValues {
  return {
    name: config?.name ?? "",
    type: config?.type ?? "API_KEY",
    value: "",
    username: "",
    password: "",
    location: { in: "HEADER", name: AUTH_TYPES.API_KEY.usualName, prefix: "", ...config?.location },
    encoding: config?.encoding ?? "hex",
  };
}

type NewFields = operations["createAuthConfig"]["requestBody"]["content"]["application/json"];

/** Only the fields of the chosen type. */
export function newFields({ name, type, value, username, password, location, encoding }: AuthConfigValues): NewFields {
  if (type === "BASIC") return { type, name, username, password };
  if (type === "API_KEY") return { type, name, location, value };
  return { type, name, location, encoding, value: value || undefined };
}

/** As `newFields`, but a secret that was left blank stays as it is. */
export function editedFields(values: AuthConfigValues): Partial<AuthConfigValues> {
  const { name, type, value, username, password, location, encoding } = values;
  if (type === "BASIC") return { name, username: username || undefined, password: password || undefined };
  return { name, location, value: value || undefined, ...(type === "HMAC" && { encoding }) };
}
