import { noSuchTenant } from "@/lib/accounts/access/tenant-names";
import type { NewWebhook } from "@/lib/configuration/webhooks/webhook-schemas";
import { StartupError } from "@/lib/foundation/errors";
import { callApi, listAll, type Connection } from "../api-client";

export type InboxWebhook = Pick<
  NewWebhook,
  "id" | "code" | "inbox" | "status" | "profile" | "brand" | "secret" | "publicKey"
>;

const firstFew = (names: string[]): string => names.slice(0, 20).join(", ") + (names.length > 20 ? ", …" : "");

/** The named tenant, else the only one. `list` gives the one with a name, or the first few of all. */
export async function chooseTenant<Tenant extends { slug: string }>(
  list: (name?: string) => Promise<Tenant[]>,
  name: string | undefined,
): Promise<Tenant> {
  const [chosen, another] = await list(name);
  if (chosen && !another) return chosen;
  const slugs = (await list()).map(({ slug }) => slug);
  if (slugs.length === 0) throw new StartupError("There is no tenant yet. Open the set-up link first.");
  const problem = name ? noSuchTenant(name) : "There are several tenants.";
  throw new StartupError(`${problem} Name one with --tenant: ${firstFew(slugs)}.`);
}

/** The named webhook, else the only one with a test inbox, else a new one. */
export async function chooseInbox(connection: Connection, name: string | undefined): Promise<InboxWebhook> {
  const webhooks = await listAll<InboxWebhook>(connection, "/webhooks");
  const inboxes = webhooks.filter(({ inbox }) => inbox);
  const choices =
    inboxes.length > 0
      ? `Name a test inbox with --webhook: ${firstFew(inboxes.map(({ code }) => code))}.`
      : "Leave out --webhook, and a test inbox is made for you.";

  if (name) {
    const isNamed = (text: string): boolean => text.toLowerCase() === name.toLowerCase();
    const named =
      webhooks.find(({ code }) => code === name) ?? webhooks.find(({ id, code }) => isNamed(id) || isNamed(code));
    if (!named) throw new StartupError(`No webhook has the id or code "${name}". ${choices}`);
    if (!named.inbox) throw new StartupError(`${named.code} sends to a URL, not to a test inbox. ${choices}`);
    return named;
  }
  if (inboxes.length > 1) throw new StartupError(`There are several test inboxes. ${choices}`);
  if (inboxes[0]) return inboxes[0];

  const fields = { inbox: true, description: "Made by hookwright listen" };
  const made = await callApi<InboxWebhook>(connection, "POST", "/webhooks", fields);
  console.log(`Made the test inbox ${made.code}, for all events.`);
  if (made.publicKey) console.log(`Your receiver verifies with its public key: WEBHOOK_SECRET=${made.publicKey}`);
  else if (made.secret) console.log(`Keep its signing secret for your receiver: WEBHOOK_SECRET=${made.secret}`);
  else if (made.profile === "automation")
    console.log("It signs with the automation secret, under Secrets in the console.");
  return made;
}
