export type CredentialLocation = { in: "HEADER" | "QUERY"; name: string; prefix?: string };

export interface OAuthCredential {
  type: "OAUTH2";
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope: string | null;
  audience: string | null;
  credentialsIn: "HEADER" | "BODY";
}

/** Both in PEM. The certificate is followed by its chain. */
export interface ClientCertificate {
  type: "MTLS";
  certificate: string;
  privateKey: string;
}

/** An auth config with its values decrypted. */
export type Credential =
  | { type: "API_KEY"; value: string; location: CredentialLocation }
  | { type: "BASIC"; username: string; password: string }
  | { type: "HMAC"; value: string; location: CredentialLocation; encoding: "hex" | "base64" }
  | OAuthCredential
  | ClientCertificate;

export const BASIC_LOCATION: CredentialLocation = { in: "HEADER", name: "Authorization", prefix: "Basic " };
export const BEARER_LOCATION: CredentialLocation = { ...BASIC_LOCATION, prefix: "Bearer " };

/** What of a request an auth config writes. Null for a client certificate, which belongs to the connection. */
export function locationOf({
  type,
  location,
}: {
  type: Credential["type"];
  location?: unknown;
}): CredentialLocation | null {
  if (type === "MTLS") return null;
  return type === "OAUTH2" ? BEARER_LOCATION : type === "BASIC" ? BASIC_LOCATION : (location as CredentialLocation);
}

/** Stands wherever a secret value was left out. */
export const MASK = "[masked]";

/** The URL, ready for the value of one more query parameter. Its own query stays as it was. */
export function withQueryName(url: string, name: string): string {
  const joint = !url.includes("?") ? "?" : url.indexOf("?") === url.length - 1 || url.endsWith("&") ? "" : "&";
  return `${url}${joint}${encodeQueryText(name)}=`;
}

export function encodeQueryText(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}
