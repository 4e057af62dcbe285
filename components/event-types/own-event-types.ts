import type { EventType } from "./use-event-types";

const webhookId = "wh_01KDQ3T9A4F6H8J2K5M7N9PQRS";

function ownType(name: string, description: string, example: object): EventType {
  return { id: name, name, description, revision: "", example: JSON.stringify(example) };
}

/** What Hookwright itself publishes in every tenant. Nobody can edit or publish these. */
export const OWN_EVENT_TYPES: readonly EventType[] = [
  ownType("hookwright.delivery.failed", "A delivery became a dead letter.", {
    deliveryId: "dlv_01KDQ3V5B8M2W7X4T9RZC6HNFA",
    webhookId,
    eventId: "evt_01KDQ3V5B8G3C1D5E7YVW2X4ZB",
    eventType: "invoice.paid",
    attempts: 10,
    lastStatusCode: 503,
    lastError: "http_503",
  }),
  ownType("hookwright.webhook.disabled", "Hookwright disabled a webhook, after days of failures or a 410.", {
    webhookId,
    code: "warehouse",
    reason: "Every attempt failed for 5 days, the last with http_503.",
  }),
];

export function isReserved(name: string): boolean {
  return name.startsWith("hookwright.");
}
