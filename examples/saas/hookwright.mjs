// All that this app asks of Hookwright. The platform key acts in every tenant, so it never leaves the server.
import { readFile } from "node:fs/promises";

const { HOOKWRIGHT_URL = "http://localhost:3000", HOOKWRIGHT_PLATFORM_KEY = "" } = process.env;

export const HOOKWRIGHT_ORIGIN = new URL(HOOKWRIGHT_URL).origin;

async function call(method, path, body, headers) {
  const response = await fetch(`${HOOKWRIGHT_ORIGIN}/api/v1${path}`, {
    method,
    headers: {
      authorization: `Bearer ${HOOKWRIGHT_PLATFORM_KEY.trim()}`,
      "content-type": "application/json",
      ...headers,
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(10_000),
  });
  if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
  return response.status === 204 ? undefined : response.json();
}

const readOwnFile = (path, encoding) => readFile(new URL(path, import.meta.url), encoding);

/** A tenant is named by our own id for the account, so there is nothing of Hookwright's to store. */
const tenantOf = (account) => `external:${account.id}`;

/** Once for all customers. The branding is only a start: it is kept once somebody has set one. */
export async function setUpPlatform() {
  await call("PUT", "/platform/event-types", JSON.parse(await readOwnFile("event-types.json", "utf8")));
  if (Object.values(await call("GET", "/branding")).some(Boolean)) return;
  const logo = await readOwnFile("public/logo.png", "base64");
  await call("PATCH", "/platform/branding", { name: "Fernway", accentColor: "#0f766e", logo });
}

/** Makes the account's tenant, or brings it up to date. It is safe to repeat. */
export function saveTenant(account) {
  const tenant = { name: account.name, contactEmails: [account.email], brand: "Fernway" };
  return call("PUT", `/tenants/${tenantOf(account)}`, tenant);
}

/** An address that opens the account's portal at `path`, once. */
export async function createPortalLink(account, path) {
  const link = { email: account.email, role: "ADMIN", path };
  return (await call("POST", "/portal-links", link, { "hookwright-tenant": tenantOf(account) })).url;
}

export function endPortalSessions(account) {
  return call("POST", "/portal-links/revoke", { email: account.email }, { "hookwright-tenant": tenantOf(account) });
}

/**
 * Publishes in the transaction: sent if it commits, never if it rolls back, even while Hookwright is stopped. For an
 * account that has no tenant, `try_publish` returns null where `publish` would abort the transaction.
 */
export async function publish(transaction, account, { type, data, tags }) {
  const values = [tenantOf(account), type, JSON.stringify(data), tags];
  await transaction.query("select hookwright.try_publish($1, $2, $3, tags => $4)", values);
}
