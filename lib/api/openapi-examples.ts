import { ID_PREFIXES, type IdKind } from "@/lib/foundation/ids/public-id";

export function exampleId(kind: IdKind): string {
  return `${ID_PREFIXES[kind]}01KDQ3V5B8M2W7X4T9RZC6HNFA`;
}

const event = { type: "invoice.paid", data: { invoice: "in_1042", amount: 4200 } };
// The reference shows these as shell variables: a reader has their own, and none should be the same for everybody.
const token = "$TOKEN";
const password = "$NEW_PASSWORD";
const currentPassword = "$OLD_PASSWORD";
const email = "ada@example.com";
const tenant = { slug: "acme", name: "Acme" };
const deadLetters = { status: ["FAILED"], eventType: event.type };
const profile = {
  body: "data",
  headers: { "X-Acme-Signature": "t={timestamp},{signatures}" },
  signature: { algorithm: "hmac-sha256", content: "{timestamp}.{body}", encoding: "hex", key: "text" },
};
const backfill = { since: "2026-09-01T00:00:00Z" };

/** A request body for each operation that has little use without one. A test holds them against the routes. */
export const EXAMPLE_BODIES: Record<string, object> = {
  publishEvent: event,
  publishBatch: { events: [event] },
  createEventType: { name: "invoice.overdue", description: "An invoice is past its date." },
  updateEventType: { description: "An invoice was paid in full." },
  replaceCatalogue: {
    eventTypes: [{ name: event.type, schema: { type: "object", required: ["invoice"] }, example: event.data }],
  },
  createWebhook: { url: "https://example.com/webhooks", events: ["invoice.*"] },
  updateWebhook: { status: "PAUSED" },
  previewFilter: { filter: { "data.amount": { $gte: 100 } }, events: ["invoice.*"] },
  previewTransform: { transform: "function transform(event) { return { body: event.data }; }" },
  createProfile: { name: "legacy", ...profile },
  putProfile: profile,
  updateProfile: { timeoutSeconds: 30 },
  checkProfile: {
    ...profile,
    capture: { request: 'X-Acme-Signature: t=1790000000,5f2b\n\n{"id":1}', secret: "THEIR-SECRET" },
  },
  testSignature: { webhookId: exampleId("webhook") },
  updateInbox: { answerStatus: 503 },
  createAuthConfig: { type: "API_KEY", name: "Partner", value: "THEIR-KEY", location: { in: "HEADER", name: "X-Key" } },
  updateAuthConfig: { name: "Partner, production" },
  rotateAuthConfig: { value: "THEIR-NEW-KEY" },
  revokeAuthConfig: { value: "THEIR-NEW-KEY" },
  startRotation: { secretId: exampleId("secret") },
  updateRotation: { step: "test" },
  testRotation: { webhookId: exampleId("webhook") },
  previewReplay: deadLetters,
  startReplay: deadLetters,
  previewBackfill: backfill,
  startBackfill: backfill,
  createSource: { adapter: "stripe", credentials: { signingSecret: "whsec_FROM-STRIPE" } },
  updateSource: { name: "Payments" },
  createTenant: { slug: "new-customer", name: "New Customer" },
  updateTenant: { name: "Acme Robotics" },
  inviteMember: { email, role: "ADMIN" },
  changeRole: { role: "VIEWER" },
  openInvitation: { token },
  acceptInvitation: { token },
  joinWithNewAccount: { token, name: "Ada", password },
  createPortalLink: { email, role: "ADMIN", returnUrl: "https://app.example.com/settings" },
  openPortalLink: { token: "TOKEN_OF_THE_LINK" },
  updateBranding: { name: "Acme Cloud", accentColor: "#0f766e" },
  createApiKey: { name: "Billing", scopes: ["publish"] },
  completeSetup: { token, name: "Ada", email, password, tenant },
  changePassword: { currentPassword, password },
  askForPasswordReset: { email },
  openPasswordReset: { token },
  resetPassword: { token, password },
  startEnrolment: { currentPassword },
  confirmEnrolment: { code: "$CODE" },
  renewRecoveryCodes: { currentPassword },
  removeSecondFactor: { currentPassword },
  openSignInLink: { token },
  updateSignInPolicy: { requireSecondFactor: false },
};
