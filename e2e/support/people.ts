import { randomUUID } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import type { Role } from "@/lib/accounts/access/permissions";
import { installation, type Account } from "./installation";
import { button, field } from "./screen";

export function newAddress(name: string) {
  return `${name}-${randomUUID().slice(0, 8)}@example.com`;
}

/** Calls the API as the person who is signed in on this page, for what no key may do. A refusal throws. */
export async function postAs<Reply>(page: Page, tenantSlug: string, path: string, data: object = {}) {
  const headers = { "Hookwright-Tenant": tenantSlug, Origin: installation().url };
  const response = await page.request.post(`/api/v1${path}`, { headers, data });
  await expect(response).toBeOK();
  return (response.status() === 204 ? undefined : await response.json()) as Reply;
}

export async function invitationLink(page: Page, tenantSlug: string, email: string, role: Role) {
  return (await postAs<{ url: string }>(page, tenantSlug, "/members", { email, role })).url;
}

export async function signInByForm(page: Page, { email, password }: Account) {
  await field(page, "E-mail").fill(email);
  await field(page, "Password").fill(password);
  await button(page, "Sign in").click();
}

export async function signOut(page: Page) {
  await page.getByRole("button", { name: "account menu" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(button(page, "Sign in")).toBeVisible();
}

/** Leaves the console first, whose live queries would find themselves signed out. */
export async function forgetSession(page: Page) {
  await page.goto("about:blank");
  await page.context().clearCookies();
}

export async function chooseFromMenu(page: Page, subject: string, item: string) {
  await button(page, `Actions for ${subject}`).click();
  await page.getByRole("menuitem", { name: item }).click();
}
