import { setTimeout as sleep } from "node:timers/promises";
import { payload } from "../seed";

const DATABASE_TIMEOUT_MS = 120_000;

export interface Publishing {
  urls: string[];
  key: string;
  random: () => number;
}

/** As a careful client does: the same idempotency keys to any web process, until one acknowledges. */
async function untilAcknowledged({ urls, key, random }: Publishing, path: string, body: string): Promise<string[]> {
  for (const deadline = Date.now() + DATABASE_TIMEOUT_MS; Date.now() < deadline; await sleep(100)) {
    const url = `${urls[Math.floor(random() * urls.length)]}/api/v1${path}`;
    const reply = await fetch(url, {
      method: "POST",
      headers: { authorization: `Bearer ${key}` },
      body,
      signal: AbortSignal.timeout(15_000),
    })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => null);
    if (!reply || reply.status === 503) continue;
    if (reply.status >= 300) throw new Error(`A publish was answered ${reply.status}: ${reply.text}`);
    const answer = JSON.parse(reply.text) as { id: string; events?: { id: string }[] };
    return (answer.events ?? [answer]).map(({ id }) => id);
  }
  throw new Error("No web process acknowledged a publish for two minutes.");
}

/** Publishes a webhook's events in order, singly and in batches, spread over `seconds`. Gives the acknowledged ids. */
export async function publishTo(
  publishing: Publishing,
  index: number,
  count: number,
  seconds: number,
): Promise<string[]> {
  const ids: string[] = [];
  const startedAt = performance.now();
  const event = (n: number): string =>
    `{"type":"to.${index}","idempotencyKey":"${index}-${n}","data":${payload(1024, { n })}}`;
  const largestBatch = Math.ceil(count / seconds);
  while (ids.length < count) {
    await sleep(Math.max(0, startedAt + (ids.length / count) * seconds * 1000 - performance.now()));
    const size =
      publishing.random() < 0.5 ? 1 : Math.min(Math.ceil(publishing.random() * largestBatch), count - ids.length);
    const events = Array.from({ length: size }, (_, offset) => event(ids.length + offset)).join(",");
    ids.push(
      ...(await (size === 1
        ? untilAcknowledged(publishing, "/events", events)
        : untilAcknowledged(publishing, "/events/batch", `{"events":[${events}]}`))),
    );
  }
  return ids;
}
