import { StartupError } from "@/lib/foundation/errors";
import { loadSettings } from "../load-settings";
import { stopSignal } from "../stop-signal";
import { callApi, Unreachable, type Connection } from "./api-client";
import { KEY_NEEDED, withBorrowedKey } from "./borrow-key";
import { chooseInbox, chooseTenant } from "./choose-inbox";
import { relayInbox } from "./relay-inbox";

export interface ListenOptions {
  forward: string;
  webhook?: string;
  url?: string;
  key?: string;
  tenant?: string;
}

/** A port alone means localhost. With no scheme, a port or localhost means http and any other name https. */
function addressIn(option: string, typed: string): URL {
  const text = typed.trim().replace(/^:?(?=\d+(\/|$))/, "localhost:");
  const scheme = text.includes("://") ? "" : /^(localhost\b|[^/]*:\d)/i.test(text) ? "http://" : "https://";
  const url = URL.parse(scheme + text);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new StartupError(`${option} must be an http or https address, such as http://localhost:4000.`);
}

async function relayWith(connection: Connection, webhookName: string | undefined, target: URL): Promise<void> {
  async function listTenants(slug = ""): Promise<{ id: string; slug: string }[]> {
    const path = `/tenants?slug=${encodeURIComponent(slug)}`;
    return (await callApi<{ data: [] }>({ ...connection, tenant: undefined }, "GET", path)).data;
  }
  const inTenant = { ...connection, tenant: (await chooseTenant(listTenants, connection.tenant)).id };
  const webhook = await chooseInbox(inTenant, webhookName);
  if (webhook.status !== "ENABLED") {
    console.error(`${webhook.code} is ${webhook.status.toLowerCase()}: it gets only test events until you enable it.`);
  }
  await relayInbox(inTenant, webhook, target);
}

export async function listen(options: ListenOptions): Promise<void> {
  const target = addressIn("--forward", options.forward);
  // With --url, ./.env is probably the receiver's own, and none of our business.
  const local = options.url === undefined ? loadSettings() : null;
  const url = local?.internalUrl ?? addressIn("--url", options.url ?? "").origin;
  const key = (options.key ?? process.env.HOOKWRIGHT_API_KEY)?.trim();
  if (key && !/^[!-~]+$/.test(key)) throw new StartupError(`That is no API key. ${KEY_NEEDED}`);
  const connection = { url, tenant: options.tenant?.trim() || undefined, stop: stopSignal() };
  const relay = (key: string): Promise<void> => relayWith({ ...connection, key }, options.webhook?.trim(), target);

  try {
    await callApi(connection, "GET", "/health");
    if (key) await relay(key);
    else if (local) await withBorrowedKey(local, connection.tenant, relay);
    else throw new StartupError(KEY_NEEDED);
  } catch (error) {
    if (connection.stop.aborted) return;
    if (error instanceof Unreachable) error.message += " Start it, or give its address with --url.";
    throw error;
  }
}
