import { createHmac } from "node:crypto";
import {
  BASIC_LOCATION,
  BEARER_LOCATION,
  encodeQueryText,
  MASK,
  withQueryName,
  type Credential,
  type CredentialLocation,
} from "./credentials";
import { canBeSecret, secretPieces } from "./possible-secrets";
import type { RequestFacts } from "./profiles/placeholders";
import { isInHeaders, type Profile } from "./profiles/profile";
import { fillHeaders, headerValue, plainValue } from "./profiles/render";
import { fill, type Values } from "./profiles/template";
import { contentOf, digestOf } from "./signatures";

export interface RequestInput extends RequestFacts {
  profile: Profile;
  body: Buffer;
  /** In place of the profile's. */
  contentType?: string;
  /** The live secrets, newest first. A profile with room for one signature uses the first. */
  secrets: string[];
  credentials: Credential[];
  /** Needed if one of the credentials is OAuth 2. */
  accessToken?: string;
  headers: Record<string, string>;
}

export interface OutboundRequest {
  url: string;
  headers: Record<string, string>;
  body: Buffer;
  /** The form that may be stored and shown. */
  recorded: { url: string; headers: Record<string, string> };
  /** What to mask if the receiver echoes it. */
  sensitive: string[];
}

/** A recorded header has this where the request had the URL, which is stored only encrypted. */
const URL_IN_RECORD = "{url}";

/** Recorded headers, with as much of the URL as their reader may see. */
export function withUrl(profile: Profile, recorded: Record<string, string>, url: string): Record<string, string> {
  if (!isInHeaders(profile, "url")) return recorded;
  return Object.fromEntries(
    Object.entries(recorded).map(([name, value]) => [name, value.split(URL_IN_RECORD).join(url)]),
  );
}

/** The request with its profile's headers alone. */
function signedRequest(input: RequestInput): OutboundRequest {
  const { profile, url, body, secrets } = input;
  // A receiver signs a value as it reads it.
  const valueOf = (name: string): string => (isInHeaders(profile, name) ? headerValue : plainValue)(name, input);
  const sent: Record<string, string> = {};
  const masked: Record<string, string> = { url: URL_IN_RECORD };
  const sensitive: string[] = [];
  for (const signature of profile.signatures) {
    const { placeholder, format, separator, isTimed } = signature;
    if (secrets.length === 0) throw new Error(`A ${profile.name} request needs a signing secret.`);
    const content = contentOf(signature, body, valueOf);
    const digests = (separator ? secrets : secrets.slice(0, 1)).map((each) =>
      digestOf(profile, signature, each, content),
    );
    const formatted = (digest: string, given?: Values): string =>
      fill(format, (name) => (name === "signature" ? digest : (given?.[name] ?? headerValue(name, input))));
    sent[placeholder] = digests.map((digest) => formatted(digest)).join(separator);
    masked[placeholder] = digests.map((digest) => formatted(isTimed ? digest : MASK, masked)).join(separator);
    if (!isTimed) sensitive.push(...digests);
  }
  const headers = fillHeaders(profile, input, sent);
  const isShown = !isInHeaders(profile, "url") && Object.keys(sent).every((name) => sent[name] === masked[name]);
  const recorded = isShown ? { ...headers } : fillHeaders(profile, input, masked);
  return { url, headers, body, recorded: { url, headers: recorded }, sensitive };
}

export function buildRequest(input: RequestInput): OutboundRequest {
  const request = signedRequest(input);
  if (input.contentType) {
    const [name = "Content-Type"] = Object.keys(request.headers).filter((each) => /^content-type$/i.test(each));
    request.headers[name] = request.recorded.headers[name] = input.contentType;
  }
  for (const [name, value] of Object.entries(input.headers)) addFixedHeader(request, name, value);
  for (const credential of input.credentials) addCredential(request, credential, input.accessToken);
  // Some firewalls refuse a request without it.
  if (!Object.keys(request.headers).some((name) => /^accept$/i.test(name))) {
    request.headers.Accept = request.recorded.headers.Accept = "*/*";
  }
  return request;
}

function addFixedHeader(request: OutboundRequest, name: string, value: string): void {
  request.headers[name] = value;
  request.recorded.headers[name] = MASK;
  if (canBeSecret(name, value)) request.sensitive.push(...new Set([value, ...secretPieces(value)]));
}

function addCredential(request: OutboundRequest, credential: Credential, accessToken?: string): void {
  switch (credential.type) {
    case "API_KEY":
      request.sensitive.push(...secretPieces(credential.value).filter((piece) => piece !== credential.value));
      return addSecret(request, credential.location, credential.value);
    case "BASIC": {
      const { username, password } = credential;
      request.sensitive.push(password || username, ...secretPieces(username));
      return addSecret(request, BASIC_LOCATION, Buffer.from(`${username}:${password}`).toString("base64"));
    }
    case "HMAC": {
      const mac = createHmac("sha256", credential.value).update(request.body).digest(credential.encoding);
      request.sensitive.push(credential.value);
      return addSecret(request, credential.location, mac);
    }
    case "OAUTH2":
      if (accessToken === undefined) throw new Error("An OAuth 2 request needs its token.");
      request.sensitive.push(credential.clientSecret);
      return addSecret(request, BEARER_LOCATION, accessToken);
    case "MTLS":
      return;
  }
}

function addSecret(request: OutboundRequest, location: CredentialLocation, value: string): void {
  const { name, prefix = "" } = location;
  request.sensitive.push(value);
  if (location.in === "HEADER") {
    request.headers[name] = prefix + value;
    request.recorded.headers[name] = prefix + MASK;
  } else {
    request.url = withQueryName(request.url, name) + encodeQueryText(prefix + value);
    request.recorded.url = withQueryName(request.recorded.url, name) + encodeQueryText(prefix) + MASK;
  }
}
