import type { Page } from "@playwright/test";
import type { fillTenant } from "./sample-tenant";
import { button } from "./screen";

export interface Screen {
  name: string;
  /** Below the tenant's address, except in `peopleScreens`. */
  path: string;
  /** The button that opens it, if it is a dialog. */
  opener?: string;
  /** What to choose, if the opener is a menu's. */
  item?: string;
}

/** The screens that a tenant has from the start. */
export const EMPTY_SCREENS: Screen[] = [
  { name: "overview", path: "" },
  { name: "webhooks", path: "/webhooks" },
  { name: "auth-configs", path: "/auth-configs" },
  { name: "secrets", path: "/secrets" },
  { name: "sources", path: "/sources" },
  { name: "events", path: "/events" },
  { name: "event-types", path: "/events/types" },
  { name: "history", path: "/history" },
  { name: "dead-letters", path: "/dead-letters" },
  { name: "tenant", path: "/settings" },
  { name: "members", path: "/settings/members" },
  { name: "api-keys", path: "/settings/api-keys" },
  { name: "audit-log", path: "/settings/audit-log" },
  { name: "password", path: "/settings/password" },
];

export function fullScreens({
  inboxId,
  failingId,
  deadLetterId,
  eventId,
}: Awaited<ReturnType<typeof fillTenant>>): Screen[] {
  return [
    ...EMPTY_SCREENS,
    { name: "new-webhook", path: "/webhooks/new" },
    { name: "webhook", path: `/webhooks/${failingId}` },
    { name: "webhook-dead-letters", path: `/webhooks/${failingId}/dead-letters` },
    { name: "webhook-secret", path: `/webhooks/${failingId}/secret` },
    { name: "webhook-test", path: `/webhooks/${failingId}/test` },
    { name: "webhook-settings", path: `/webhooks/${failingId}/settings` },
    { name: "inbox", path: `/webhooks/${inboxId}/inbox` },
    { name: "delivery", path: `/history/${deadLetterId}` },
    { name: "delivery-drawer", path: `/history?delivery=${deadLetterId}` },
    { name: "event", path: `/events/${eventId}` },
    { name: "publish", path: `/webhooks/${inboxId}`, opener: "Publish an event" },
    { name: "new-auth-config", path: "/auth-configs", opener: "New auth config" },
    { name: "new-api-key", path: "/settings/api-keys", opener: "New API key" },
  ];
}

/** What the operator sees of a tenant with a member, an invitation and two unread notices. The paths are whole. */
export function peopleScreens(inTenant: (path: string) => string, member: string, invitee: string): Screen[] {
  const path = inTenant("/settings/members");
  return [
    { name: "members", path },
    { name: "invite", path, opener: "Invite" },
    { name: "change-role", path, opener: `Actions for ${member}`, item: "Change role" },
    { name: "remove-member", path, opener: `Actions for ${member}`, item: "Remove" },
    { name: "withdraw", path, opener: `Actions for ${invitee}`, item: "Withdraw" },
    { name: "notifications", path, opener: "Notifications, 2 unread" },
    { name: "search", path, opener: "Search" },
    { name: "platform-overview", path: "/platform" },
    { name: "tenants", path: "/platform/tenants" },
    { name: "failing-webhooks", path: "/platform/webhooks" },
    { name: "platform-search", path: "/platform/search?q=nothing" },
    { name: "subscriptions", path: "/platform/subscriptions" },
    { name: "new-tenant", path: "/platform/tenants", opener: "New tenant" },
    { name: "branding", path: "/platform/branding" },
    { name: "platform-keys", path: "/platform/keys" },
    { name: "new-platform-key", path: "/platform/keys", opener: "New platform key" },
    { name: "platform-sign-in", path: "/platform/sign-in" },
    { name: "platform-audit-log", path: "/platform/audit-log" },
  ];
}

/** Moves there as a link would, which takes a fifth of the time of a page load. It loads if a dialog has to go. */
export async function visit(page: Page, path: string) {
  const isInConsole =
    /\/(t|platform)\b/.test(page.url()) && (await page.locator("[role=dialog], [role=alertdialog]").count()) === 0;
  if (!isInConsole) return void (await page.goto(path));
  await page.evaluate((to) => (window as any).next.router.push(to), path);
  await page.waitForURL(path);
}

export async function openScreen(page: Page, { path, opener, item }: Screen) {
  await visit(page, path);
  if (opener) await button(page, opener).first().click();
  if (item) await page.getByRole("menuitem", { name: item }).click();
}
