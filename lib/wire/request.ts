import { createHmac } from "node:crypto";
import { newUlid } from "@/lib/foundation/ids/ulid";
import { buildBody, type WireEvent } from "./body";
import {
  BASIC_LOCATION,
  encodeQueryText,
  MASK,
  withQueryName,
  type Credential,
  type CredentialLocation,
} from "./credentials";
import { unixSeconds } from "./envelope";
import { canBeSecret, secretPieces } from "./possible-secrets";
import { headerName, isUntimedSignature, PROFILES, type HeaderValue, type ProfileName } from "./profiles";
import { signatureHeader } from "./signatures";

export interface RequestInput {
  profile: ProfileName;
  brand: string;
  /** As `parseDestination` returned it. */
  url: string;
  event: WireEvent;
  /** In place of the profile's own. */
  body?: Buffer;
  deliveryId: string;
  executionId: string;
  attempt: number;
  /** The live secrets, newest first. A profile with room for one signature uses the first. */
  secrets: string[];
  credentials: Credential[];
  headers: Record<string, string>;
  /** A new one unless given. */
  nonce?: string;
  now: Date;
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

const HEADER_VALUES: Record<HeaderValue, (input: RequestInput) => string> = {
  eventId: ({ event }) => event.id,
  eventType: ({ event }) => event.type,
  deliveryId: ({ deliveryId }) => deliveryId,
  executionId: ({ executionId }) => executionId,
  attempt: ({ attempt }) => String(attempt),
  timestamp: ({ now }) => String(unixSeconds(now)),
  nonce: ({ nonce }) => nonce ?? `nonce_${newUlid()}`,
};

export function buildRequest(input: RequestInput): OutboundRequest {
  const { profile, brand, url, event } = input;
  const body = input.body ?? buildBody(profile, event, input.attempt);
  const request: OutboundRequest = { url, headers: {}, body, recorded: { url, headers: {} }, sensitive: [] };
  const content = { eventId: event.id, timestamp: HEADER_VALUES.timestamp(input), body };

  addHeader(request, "Content-Type", "application/json");
  addHeader(request, "User-Agent", `${brand}-Webhook/1.0`);
  for (const header of PROFILES[profile].headers) {
    const name = headerName(header, brand);
    if (header.value !== "signature") {
      addHeader(request, name, HEADER_VALUES[header.value](input));
      continue;
    }
    const { prefix } = header.signature;
    const value = signatureHeader(profile, header.signature, input.secrets, content);
    if (isUntimedSignature(header)) addSecret(request, { in: "HEADER", name, prefix }, value.slice(prefix.length));
    else addHeader(request, name, value);
  }
  for (const [name, value] of Object.entries(input.headers)) addFixedHeader(request, name, value);
  for (const credential of input.credentials) addCredential(request, credential);
  // Some firewalls refuse a request without it.
  if (!Object.keys(request.headers).some((name) => /^accept$/i.test(name))) addHeader(request, "Accept", "*/*");
  return request;
}

function addHeader(request: OutboundRequest, name: string, value: string): void {
  request.headers[name] = request.recorded.headers[name] = value;
}

function addFixedHeader(request: OutboundRequest, name: string, value: string): void {
  request.headers[name] = value;
  request.recorded.headers[name] = MASK;
  if (canBeSecret(name, value)) request.sensitive.push(...new Set([value, ...secretPieces(value)]));
}

function addCredential(request: OutboundRequest, credential: Credential): void {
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
