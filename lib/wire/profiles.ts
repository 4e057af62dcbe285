import type { RetryPolicyName } from "./retry-policies";

export const PROFILE_NAMES = ["standard", "plugin", "automation", "callback", "partner"] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

export type EnvelopeValue = "eventId" | "eventType" | "occurredAtIso" | "occurredAtUnix" | "apiVersion" | "attempt";
export type HeaderValue = "eventId" | "eventType" | "deliveryId" | "executionId" | "attempt" | "timestamp" | "nonce";

export interface SecretFormat {
  prefix: string;
  bytes: number;
  encoding: "base64" | "base64url" | "hex";
  /** The MAC's key: the bytes that the text after the prefix encodes, or the whole text. */
  key: "decoded" | "text";
}

export interface SignatureFormat {
  covers: "id.timestamp.body" | "timestamp.body" | "body";
  prefix: string;
  encoding: "hex" | "base64";
  /** Stands between the signatures of several live secrets. Without it there is room for one signature. */
  separator?: string;
  /** Set where the timestamp travels as the first item of this header. */
  timestampPrefix?: string;
}

/** `{brand}` in a name stands for the webhook's brand. */
export type ProfileHeader =
  { name: string; value: HeaderValue } | { name: string; value: "signature"; signature: SignatureFormat };

export interface DeadAtOnceRule {
  /** A status, or a range with both ends included. */
  statuses?: readonly (number | readonly [number, number])[];
  exceptStatuses?: readonly number[];
  errors?: readonly string[];
  disablesWebhook?: boolean;
}

export interface Profile {
  purpose: string;
  /** The members that stand before `data`, in order. Null where the body is `data` alone. */
  envelope: Readonly<Record<string, EnvelopeValue>> | null;
  secret: { owner: "webhook" | "tenant"; format: SecretFormat; revealable: boolean; overlapSeconds: number } | null;
  timeoutSeconds: number;
  retryPolicy: RetryPolicyName;
  deadAtOnce: DeadAtOnceRule;
  storeResponse: boolean;
  /** Whether `Retry-After` and the breaker apply. */
  yieldsToReceiver: boolean;
  /** Whether a 401 or 403 during an overlap is followed by a request signed with each older live secret. */
  fallsBackToOlderSecret: boolean;
  headers: readonly ProfileHeader[];
}

const DAY = 86_400;
const PLUGIN_SECRET: SecretFormat = { prefix: "", bytes: 64, encoding: "base64url", key: "text" };
const TIMED_SHA256: SignatureFormat = { covers: "timestamp.body", prefix: "sha256=", encoding: "hex" };

export const PROFILES: Record<ProfileName, Profile> = {
  standard: {
    purpose: "For receivers that use any Standard Webhooks library.",
    envelope: { id: "eventId", type: "eventType", timestamp: "occurredAtIso" },
    secret: {
      owner: "webhook",
      format: { prefix: "whsec_", bytes: 32, encoding: "base64", key: "decoded" },
      revealable: true,
      overlapSeconds: DAY,
    },
    timeoutSeconds: 15,
    retryPolicy: "STANDARD",
    deadAtOnce: { statuses: [410], disablesWebhook: true },
    storeResponse: true,
    yieldsToReceiver: true,
    fallsBackToOlderSecret: false,
    headers: [
      { name: "webhook-id", value: "eventId" },
      { name: "webhook-timestamp", value: "timestamp" },
      {
        name: "webhook-signature",
        value: "signature",
        signature: { covers: "id.timestamp.body", prefix: "v1,", encoding: "base64", separator: " " },
      },
    ],
  },
  plugin: {
    purpose: "For plugins: every request is signed and carries a nonce of its own.",
    envelope: { id: "eventId", type: "eventType", occurred_at: "occurredAtIso" },
    secret: { owner: "webhook", format: PLUGIN_SECRET, revealable: false, overlapSeconds: 7 * DAY },
    timeoutSeconds: 15,
    retryPolicy: "PLUGIN",
    deadAtOnce: { statuses: [400, 401, 403, 404, 410] },
    storeResponse: true,
    yieldsToReceiver: true,
    fallsBackToOlderSecret: true,
    headers: [
      { name: "X-{brand}-Timestamp", value: "timestamp" },
      { name: "X-{brand}-Event-Id", value: "eventId" },
      { name: "X-{brand}-Signature", value: "signature", signature: TIMED_SHA256 },
      { name: "X-{brand}-Nonce", value: "nonce" },
    ],
  },
  automation: {
    purpose: "For an automation rule's HTTP action: the data alone, signed with the tenant's automation secret.",
    envelope: null,
    secret: { owner: "tenant", format: PLUGIN_SECRET, revealable: true, overlapSeconds: 0 },
    timeoutSeconds: 10,
    retryPolicy: "AUTOMATION",
    deadAtOnce: { statuses: [[300, 499]], exceptStatuses: [408, 425, 429], errors: ["blocked_private_address"] },
    storeResponse: true,
    yieldsToReceiver: true,
    fallsBackToOlderSecret: false,
    headers: [
      { name: "X-{brand}-Timestamp", value: "timestamp" },
      { name: "X-{brand}-Delivery-Id", value: "deliveryId" },
      { name: "X-{brand}-Attempt", value: "attempt" },
      { name: "X-{brand}-Signature", value: "signature", signature: { ...TIMED_SHA256, covers: "body" } },
      { name: "X-{brand}-Signature-V2", value: "signature", signature: TIMED_SHA256 },
    ],
  },
  callback: {
    purpose: "For telling a customer that their job has finished, on a fixed retry schedule.",
    envelope: {
      id: "eventId",
      type: "eventType",
      api_version: "apiVersion",
      created: "occurredAtUnix",
      attempt: "attempt",
    },
    secret: {
      owner: "webhook",
      format: { prefix: "whsec_", bytes: 32, encoding: "hex", key: "text" },
      revealable: false,
      overlapSeconds: DAY,
    },
    timeoutSeconds: 10,
    retryPolicy: "CALLBACK",
    deadAtOnce: {},
    storeResponse: false,
    yieldsToReceiver: false,
    fallsBackToOlderSecret: false,
    headers: [
      {
        name: "{brand}-Signature",
        value: "signature",
        signature: { covers: "timestamp.body", prefix: "v1=", encoding: "hex", separator: ",", timestampPrefix: "t=" },
      },
      { name: "{brand}-Event-Id", value: "eventId" },
      { name: "{brand}-Event-Type", value: "eventType" },
      { name: "{brand}-Delivery", value: "executionId" },
    ],
  },
  partner: {
    purpose: "For partners with their own authentication: the data alone, unsigned.",
    envelope: null,
    secret: null,
    timeoutSeconds: 30,
    retryPolicy: "EXPONENTIAL_BACKOFF",
    deadAtOnce: {},
    storeResponse: true,
    yieldsToReceiver: true,
    fallsBackToOlderSecret: false,
    headers: [
      { name: "X-{brand}-Event-Id", value: "eventId" },
      { name: "X-{brand}-Event-Type", value: "eventType" },
    ],
  },
};

export function triesOlderSecret(profile: ProfileName, statusCode: number | null): boolean {
  return PROFILES[profile].fallsBackToOlderSecret && (statusCode === 401 || statusCode === 403);
}

export function headerName(header: ProfileHeader, brand: string): string {
  return header.name.replace("{brand}", brand);
}

export function profileHeaderNames(profile: ProfileName, brand: string): string[] {
  return PROFILES[profile].headers.map((header) => headerName(header, brand));
}

/** Whoever reads such a signature can replay its request for ever, so it is kept like a credential. */
export function isUntimedSignature(header: ProfileHeader): boolean {
  return header.value === "signature" && header.signature.covers === "body";
}
