import { compileProfile, DAY, type Profile, type ProfileDefinition, type SignatureDefinition } from "./profile";
import { READY_MADE, STANDARD } from "./ready-made";

const TIMED_SHA256: SignatureDefinition = {
  algorithm: "hmac-sha256",
  content: "{timestamp}.{body}",
  encoding: "hex",
  key: "text",
  format: "sha256={signature}",
};
const LONG_SECRET = { bytes: 64, encoding: "base64url", strict: true } as const;
const REDIRECTS_AND_REFUSALS = Array.from({ length: 200 }, (_, index) => 300 + index);

const BUILT_IN = {
  standard: {
    ...STANDARD,
    description: "For receivers that use any Standard Webhooks library.",
    secret: { prefix: "whsec_", strict: true },
  },
  plugin: {
    description: "For plugins: every request is signed and carries a nonce of its own.",
    body: { id: "{eventId}", type: "{eventType}", occurred_at: "{occurredAtIso}", data: "{data}" },
    headers: {
      "X-{brand}-Timestamp": "{timestamp}",
      "X-{brand}-Event-Id": "{eventId}",
      "X-{brand}-Signature": "{signatures}",
      "X-{brand}-Nonce": "{nonce}",
    },
    signature: TIMED_SHA256,
    secret: { ...LONG_SECRET, revealable: false },
    overlapSeconds: 7 * DAY,
    retryPolicy: "PLUGIN",
    finalStatuses: [400, 401, 403, 404, 410],
    disablesWhenGone: false,
  },
  automation: {
    description: "For an automation rule's HTTP action: the data alone, signed with the tenant's automation secret.",
    body: "data",
    headers: {
      "X-{brand}-Timestamp": "{timestamp}",
      "X-{brand}-Delivery-Id": "{deliveryId}",
      "X-{brand}-Attempt": "{attempt}",
      "X-{brand}-Signature": "{signatures}",
      "X-{brand}-Signature-V2": "{signatures.v2}",
    },
    signature: [
      { ...TIMED_SHA256, content: "{body}" },
      { name: "v2", ...TIMED_SHA256 },
    ],
    secret: { ...LONG_SECRET, owner: "tenant" },
    overlapSeconds: 0,
    timeoutSeconds: 10,
    retryPolicy: "AUTOMATION",
    finalStatuses: REDIRECTS_AND_REFUSALS.filter((status) => ![408, 425, 429].includes(status)),
    finalErrors: ["blocked_private_address"],
    disablesWhenGone: false,
  },
  callback: {
    description: "For telling a customer that their job has finished, on a fixed retry schedule.",
    body: {
      id: "{eventId}",
      type: "{eventType}",
      api_version: "{apiVersion}",
      created: "{occurredAt:number}",
      attempt: "{attempt:number}",
      data: "{data}",
    },
    headers: {
      "{brand}-Signature": "t={timestamp},{signatures}",
      "{brand}-Event-Id": "{eventId}",
      "{brand}-Event-Type": "{eventType}",
      "{brand}-Delivery": "{executionId}",
    },
    signature: { ...TIMED_SHA256, format: "v1={signature}", separator: "," },
    secret: { prefix: "whsec_", revealable: false, strict: true },
    timeoutSeconds: 10,
    retryPolicy: "CALLBACK",
    finalStatuses: [],
    storeResponse: false,
    yieldsToReceiver: false,
  },
  partner: {
    description: "For partners with their own authentication: the data alone, unsigned.",
    body: "data",
    headers: { "X-{brand}-Event-Id": "{eventId}", "X-{brand}-Event-Type": "{eventType}" },
    timeoutSeconds: 30,
    retryPolicy: "EXPONENTIAL_BACKOFF",
    finalStatuses: [],
  },
  ...READY_MADE,
} satisfies Record<string, Omit<ProfileDefinition, "name">>;

export type BuiltInName = keyof typeof BUILT_IN;

/** The history rebuilds bodies from these, so a body that was released never changes. */
export const PROFILES = Object.fromEntries(
  Object.entries(BUILT_IN).map(([name, definition]) => [name, compileProfile({ name, ...definition })]),
) as Record<BuiltInName, Profile>;

export function builtInProfile(name: string): Profile | undefined {
  return Object.hasOwn(PROFILES, name) ? PROFILES[name as BuiltInName] : undefined;
}
