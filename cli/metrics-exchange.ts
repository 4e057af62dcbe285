// The processes of a role share its metrics port. The one that is scraped gets the others' readings through `start`.
import type { Worker } from "node:cluster";
import { on } from "node:events";
import type { MetricObjectWithValues, MetricValue } from "prom-client";

export type Reading = MetricObjectWithValues<MetricValue<string>>[];

interface Exchanges {
  /** A process's own. */
  reading: Reading;
  /** Of each process of the asker's role, in order, with null for one that is silent. */
  readings: (Reading | null)[];
}

/** A process that is starting or stuck must not cost the scrape what the others have. */
const PATIENCE_MS: Record<keyof Exchanges, number> = { reading: 2000, readings: 4000 };

/** Null if there is no answer. Questions have no ids, because any answer that comes later is fresh enough. */
export async function ask<Subject extends keyof Exchanges>(
  peer: Worker,
  subject: Subject,
): Promise<Exchanges[Subject] | null> {
  if (!peer.isConnected()) return null;
  const messages = on(peer, "message", { signal: AbortSignal.timeout(PATIENCE_MS[subject]) });
  peer.send({ asks: subject }, () => {});
  try {
    for await (const [message] of messages as AsyncIterable<[Partial<Exchanges>]>) {
      if (message[subject]) return message[subject];
    }
  } catch {
    // The time is up, or the peer is gone.
  }
  return null;
}

export function answer<Subject extends keyof Exchanges>(
  peer: Worker,
  subject: Subject,
  read: () => Promise<Exchanges[Subject]>,
): void {
  peer.on("message", ({ asks }: { asks?: string }) => {
    if (asks === subject) void read().then((value) => peer.send({ [subject]: value }, () => {}));
  });
}
