// Other senders' formats, for receivers that verify with those senders' libraries.
import type { ProfileDefinition, SignatureDefinition } from "./profile";

type Format = Omit<ProfileDefinition, "name">;

const STANDARD_SIGNATURE: SignatureDefinition = {
  algorithm: "hmac-sha256",
  content: "{eventId}.{timestamp}.{body}",
  encoding: "base64",
  key: "base64",
  format: "v1,{signature}",
  separator: " ",
};

/** Standard Webhooks. */
export const STANDARD: Format = {
  body: { id: "{eventId}", type: "{eventType}", timestamp: "{occurredAtIso}", data: "{data}" },
  headers: { "webhook-id": "{eventId}", "webhook-timestamp": "{timestamp}", "webhook-signature": "{signatures}" },
  signature: STANDARD_SIGNATURE,
};

const SHA256: SignatureDefinition = { algorithm: "hmac-sha256", content: "{body}", encoding: "hex", key: "text" };

export const READY_MADE = {
  github: {
    description: "The data alone, signed as GitHub signs.",
    body: "data",
    headers: {
      "X-GitHub-Event": "{eventType}",
      "X-GitHub-Delivery": "{deliveryId}",
      "X-Hub-Signature-256": "{signatures}",
      "X-Hub-Signature": "{signatures.sha1}",
    },
    signature: [
      { ...SHA256, format: "sha256={signature}" },
      { name: "sha1", ...SHA256, algorithm: "hmac-sha1", format: "sha1={signature}" },
    ],
    // Octokit's middleware answers a wrong signature with 400.
    olderSecretStatuses: [400, 401, 403],
  },
  stripe: {
    description: "The data alone, signed as Stripe signs.",
    body: "data",
    headers: { "Stripe-Signature": "t={timestamp},{signatures}", "X-{brand}-Event-Id": "{eventId}" },
    signature: { ...SHA256, content: "{timestamp}.{body}", format: "v1={signature}", separator: "," },
    secret: { prefix: "whsec_" },
  },
  shopify: {
    description: "The data alone, signed as Shopify signs.",
    body: "data",
    headers: {
      "X-Shopify-Topic": "{eventType}",
      "X-Shopify-Hmac-Sha256": "{signatures}",
      "X-Shopify-Webhook-Id": "{deliveryId}",
      "X-Shopify-Event-Id": "{eventId}",
      "X-Shopify-Triggered-At": "{occurredAtIso}",
      "X-Shopify-API-Version": "{apiVersion}",
      // Shopify's library refuses a request without it. A made-up myshopify.com name could be somebody's shop.
      "X-Shopify-Shop-Domain": "{brand}",
    },
    signature: { ...SHA256, encoding: "base64" },
  },
  slack: {
    description: "The data alone, signed as Slack signs.",
    body: "data",
    headers: {
      "X-Slack-Request-Timestamp": "{timestamp}",
      "X-Slack-Signature": "{signatures}",
      "X-{brand}-Event-Id": "{eventId}",
    },
    signature: { ...SHA256, content: "v0:{timestamp}:{body}", format: "v0={signature}" },
  },
  svix: {
    description: "The data alone, with Svix's headers and signature.",
    body: "data",
    headers: { "svix-id": "{eventId}", "svix-timestamp": "{timestamp}", "svix-signature": "{signatures}" },
    signature: STANDARD_SIGNATURE,
    secret: { prefix: "whsec_" },
  },
  v1a: {
    ...STANDARD,
    description: "Standard Webhooks, signed with a key pair. The receiver holds only the public key.",
    signature: { ...STANDARD_SIGNATURE, algorithm: "ed25519", format: "v1a,{signature}" },
    secret: { prefix: "whpk_" },
  },
} satisfies Record<string, Format>;
