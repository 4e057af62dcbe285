import { setTimeout as sleep } from "node:timers/promises";
import { INBOX_SIZE, type OriginalRequest } from "@/lib/configuration/inbox/inbox-schemas";
import { TOLERANCE_SECONDS } from "@/lib/wire/verify";
import { callApi, Refused, Unreachable, type Connection } from "../api-client";
import type { InboxWebhook } from "./choose-inbox";
import { forwardRequest } from "./forward-request";

const PAUSE_MS = 300;

interface Listed {
  id: string;
  bodyStart: string;
  bodyBytes: number;
  receivedAt: string;
}

/** Repeats `attempt` until it gives a value. What it complains of is printed once. */
async function persist<T>(stop: AbortSignal, attempt: () => Promise<T | Unreachable>): Promise<T> {
  for (let tries = 0; ; tries++) {
    const result = await attempt();
    if (!(result instanceof Unreachable)) return result;
    if (tries === 0) console.error(`${result.message} Still trying.`);
    await sleep(PAUSE_MS, undefined, { signal: stop });
  }
}

function callUntilAnswered<Reply>(connection: Connection, method: "GET" | "POST", path: string): Promise<Reply> {
  return persist(connection.stop, () =>
    callApi<Reply>(connection, method, path).catch((error: unknown) => {
      if (error instanceof Unreachable) return error;
      throw error;
    }),
  );
}

async function relayOne(connection: Connection, { id, receivedAt }: Listed, target: URL): Promise<string> {
  let original: OriginalRequest;
  try {
    original = await callUntilAnswered(connection, "POST", `/inbox-requests/${id}/original`);
  } catch (error) {
    if (error instanceof Refused && error.status === 404) return `not relayed: no longer among the last ${INBOX_SIZE}`;
    throw error;
  }
  const down = new Unreachable(`Nothing is listening at ${target.origin}. Start your server: requests wait for it.`);
  const outcome = await persist(
    connection.stop,
    async () => (await forwardRequest(target, original, connection.stop)) ?? down,
  );
  const isStale = Date.now() - Date.parse(receivedAt) > TOLERANCE_SECONDS * 1000;
  return isStale ? `${outcome} (its timestamp went stale while it waited: replay the delivery)` : outcome;
}

/** Only characters that can't steer a terminal are taken from a body. */
function describe({ bodyStart, bodyBytes, receivedAt }: Listed): string {
  const [, id, type] = /^\{"id":"(\w+)","type":"([\w.:/-]+)"/.exec(bodyStart) ?? [];
  return `${new Date(receivedAt).toTimeString().slice(0, 8)}  ${id ? `${type} ${id}` : `${bodyBytes} bytes`}`;
}

/** Relays what arrives from now on, one at a time and oldest first, until it is stopped. */
export async function relayInbox(connection: Connection, webhook: InboxWebhook, target: URL): Promise<never> {
  const list = async (): Promise<Listed[]> =>
    (await callUntilAnswered<{ requests: Listed[] }>(connection, "GET", `/webhooks/${webhook.id}/inbox`)).requests;

  // A set, not a cursor: requests that arrive together may be committed in another order than that of their ids.
  let known = new Set((await list()).map(({ id }) => id));
  console.log(`Relaying ${webhook.code} (profile ${webhook.profile}, brand ${webhook.brand}) to ${target.href}`);
  for (;;) {
    const requests = await list();
    const fresh = requests.filter(({ id }) => !known.has(id)).reverse();
    known = new Set(requests.map(({ id }) => id));
    if (fresh.length === INBOX_SIZE) {
      console.error(
        `The inbox keeps ${INBOX_SIZE} requests, so some may be missed. A rate limit on the webhook avoids that.`,
      );
    }
    for (const request of fresh) console.log(`${describe(request)}  -> ${await relayOne(connection, request, target)}`);
    if (fresh.length === 0) await sleep(PAUSE_MS, undefined, { signal: connection.stop });
  }
}
