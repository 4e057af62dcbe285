import type { EventType } from "./use-event-types";

const webhookId = "wh_01KDQ3T9A4F6H8J2K5M7N9PQRS";
const UNCHANGING = {
  schema: null,
  enforceSchema: false,
  deprecated: false,
  isPlatformType: false,
  refreshUrl: null,
  revision: "",
  createdAt: "",
};

function ownType(name: string, description: string, example: object): EventType {
  return { id: name, name, description, example: JSON.stringify(example), ...UNCHANGING };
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
  ownType("hookwright.webhook.disabled", "A webhook was disabled, after days of failures or a 410.", {
    webhookId,
    code: "warehouse",
    reason: "Every attempt failed for 5 days, the last with http_503.",
  }),
  ownType("hookwright.webhook.failing", "Every attempt at a webhook has failed for 15 minutes.", {
    webhookId,
    code: "warehouse",
    failingSince: "2026-09-14T08:30:00.000Z",
    lastError: "http_503",
  }),
  ownType("hookwright.webhook.recovered", "A webhook that was reported as failing took a delivery.", {
    webhookId,
    code: "warehouse",
  }),
];
