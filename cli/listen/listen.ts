import { StartupError } from "@/lib/foundation/errors";
import { stopSignal } from "../stop-signal";
import { addressIn, callApi, findApi, Unreachable, type ApiOptions, type Connection } from "../api-client";
import { KEY_NEEDED, withBorrowedKey } from "./borrow-key";
import { chooseInbox, chooseTenant } from "./choose-inbox";
import { relayInbox } from "./relay-inbox";

const KEY_ADVICE = "Use a key with the read and manage scopes, from Settings > API keys in the console.";

export interface ListenOptions extends ApiOptions {
  forward: string;
  webhook?: string;
  tenant?: string;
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
  const { url, key, local } = findApi(options, KEY_NEEDED);
  const connection = { url, tenant: options.tenant?.trim() || undefined, stop: stopSignal(), keyAdvice: KEY_ADVICE };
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
