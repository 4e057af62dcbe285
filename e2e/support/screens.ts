import type { fillTenant } from "./sample-tenant";

export interface Screen {
  name: string;
  /** Below the tenant's address. */
  path: string;
  /** The button that opens it, if it is a dialog. */
  opener?: string;
}

/** The screens that a tenant has from the start. */
export const EMPTY_SCREENS: Screen[] = [
  { name: "overview", path: "" },
  { name: "webhooks", path: "/webhooks" },
  { name: "auth-configs", path: "/auth-configs" },
  { name: "history", path: "/history" },
  { name: "dead-letters", path: "/dead-letters" },
  { name: "api-keys", path: "/settings/api-keys" },
];

export function fullScreens({ inboxId, failingId, deadLetterId }: Awaited<ReturnType<typeof fillTenant>>): Screen[] {
  return [
    ...EMPTY_SCREENS,
    { name: "new-webhook", path: "/webhooks/new" },
    { name: "webhook", path: `/webhooks/${failingId}` },
    { name: "webhook-dead-letters", path: `/webhooks/${failingId}/dead-letters` },
    { name: "webhook-settings", path: `/webhooks/${failingId}/settings` },
    { name: "inbox", path: `/webhooks/${inboxId}/inbox` },
    { name: "delivery", path: `/history/${deadLetterId}` },
    { name: "delivery-drawer", path: `/history?delivery=${deadLetterId}` },
    { name: "publish", path: `/webhooks/${inboxId}`, opener: "Publish an event" },
    { name: "new-auth-config", path: "/auth-configs", opener: "New auth config" },
    { name: "new-api-key", path: "/settings/api-keys", opener: "New API key" },
  ];
}
