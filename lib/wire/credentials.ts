export type CredentialLocation = { in: "HEADER" | "QUERY"; name: string; prefix?: string };

/** An auth config with its values decrypted. */
export type Credential =
  | { type: "API_KEY"; value: string; location: CredentialLocation }
  | { type: "BASIC"; username: string; password: string }
  | { type: "HMAC"; value: string; location: CredentialLocation; encoding: "hex" | "base64" };

export const BASIC_LOCATION: CredentialLocation = { in: "HEADER", name: "Authorization", prefix: "Basic " };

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
