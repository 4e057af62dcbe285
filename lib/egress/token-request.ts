// The client credentials grant of RFC 6749, 4.4.
import type { OAuthCredential } from "@/lib/wire/credentials";
import { maskResponse } from "@/lib/wire/masking";
import { secretsInUrl } from "@/lib/wire/possible-secrets";
import type { Exchange } from "./exchange";

export interface TokenFailure {
  error: "token_refused" | "token_unavailable" | "proxy_failure";
  errorDetail: string;
}

interface Grant {
  value: string;
  lifeMs: number;
}

const ASSUMED_LIFE_SECONDS = 300;
const MAX_LIFE_SECONDS = 86_400;
const MAX_TOKEN_LENGTH = 16_384;
const MAX_QUOTE_LENGTH = 300;

const formEncoded = (text: string): string => new URLSearchParams({ v: text }).toString().slice(2);

/** Unlike plain Basic authentication, each part is form-encoded first (2.3.1). */
function basicOf({ clientId, clientSecret }: OAuthCredential): string {
  return Buffer.from(`${formEncoded(clientId)}:${formEncoded(clientSecret)}`).toString("base64");
}

export function tokenRequest(client: OAuthCredential): { url: string; headers: Record<string, string>; body: Buffer } {
  const { tokenUrl, clientId, clientSecret, scope, audience, credentialsIn } = client;
  const form = new URLSearchParams({
    grant_type: "client_credentials",
    ...(scope && { scope }),
    ...(audience && { audience }),
    ...(credentialsIn === "BODY" && { client_id: clientId, client_secret: clientSecret }),
  });
  const headers = {
    "Content-Type": "application/x-www-form-urlencoded",
    Accept: "application/json",
    "User-Agent": "Hookwright",
    ...(credentialsIn === "HEADER" && { Authorization: `Basic ${basicOf(client)}` }),
  };
  return { url: tokenUrl, headers, body: Buffer.from(form.toString()) };
}

function membersOf(body: Buffer): Record<string, unknown> {
  try {
    return Object(JSON.parse(new TextDecoder().decode(body))) as Record<string, unknown>;
  } catch {
    return {};
  }
}

/** The server's own words for a refusal (5.2), fit to be stored and shown to a viewer. */
function quoteReason(client: OAuthCredential, members: Record<string, unknown>, earlierTokens: string[]): string {
  const texts = (...values: unknown[]): string[] => values.flatMap((each) => (typeof each === "string" && each) || []);
  const reason = texts(members.error, members.error_description).join(": ");
  const secrets = texts(client.clientSecret, formEncoded(client.clientSecret), basicOf(client), members.access_token);
  const sensitive = [...secrets, ...earlierTokens, ...secretsInUrl(client.tokenUrl)];
  const { body } = maskResponse({ headers: {}, body: Buffer.from(reason) }, sensitive);
  return body && ` (${body.replace(/\s+/g, " ").slice(0, MAX_QUOTE_LENGTH).toWellFormed()})`;
}

export function readGrant(client: OAuthCredential, answer: Exchange, earlierTokens: string[]): Grant | TokenFailure {
  const { statusCode, error, errorDetail } = answer;
  if (statusCode === null) {
    const code = error === "proxy_failure" ? error : "token_unavailable";
    return { error: code, errorDetail: `The token URL gave ${error}. ${errorDetail}` };
  }
  const members = membersOf(answer.body);
  const failure = (what: string): TokenFailure => ({
    error: statusCode >= 500 || statusCode === 408 || statusCode === 429 ? "token_unavailable" : "token_refused",
    errorDetail: `The token URL answered ${statusCode}${quoteReason(client, members, earlierTokens)}${what}.`,
  });
  if (statusCode >= 300) return failure(statusCode < 400 ? ", and redirects are never followed" : "");

  const { access_token: token, token_type: type, expires_in: expiresIn } = members;
  const value = typeof token === "string" ? token.trim() : "";
  if (value === "") return failure(", but not with JSON that has an access_token");
  // Some servers leave the type out, and Apigee says "BearerToken".
  if (typeof type === "string" && !/^\s*bearer/i.test(type)) return failure(", but its token_type isn't Bearer");
  if (value.length > MAX_TOKEN_LENGTH || /[^ -~]/.test(value)) {
    return failure(", but a header can't hold its token, which must be printable ASCII of at most 16 KiB");
  }
  const seconds = typeof expiresIn === "string" || typeof expiresIn === "number" ? Number(expiresIn) : NaN;
  return { value, lifeMs: (seconds > 0 ? Math.min(seconds, MAX_LIFE_SECONDS) : ASSUMED_LIFE_SECONDS) * 1000 };
}
