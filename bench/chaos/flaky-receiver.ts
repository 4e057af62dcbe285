import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { issueCertificate } from "@/testing/certificates";

export interface Arrival {
  eventId: string;
  /** The event's number among those of its webhook. */
  n: number;
  at: number;
  accepted: boolean;
}

export interface FlakyReceiver extends Disposable {
  url: string;
  /** By the webhook's index, in the order that they came. */
  arrivals: Arrival[][];
}

/** Answers a share of each webhook's requests by dropping the connection, or with a 500 that quotes the URL's secret. */
export async function startFlakyReceiver(failureRates: number[], random: () => number): Promise<FlakyReceiver> {
  const arrivals = failureRates.map((): Arrival[] => []);
  const server = createServer({ ...issueCertificate(), keepAliveTimeout: 60_000 }, (request, response) => {
    function answer(body: string): void {
      const index = Number(request.url?.split("/").at(-1));
      const { id: eventId, data } = JSON.parse(body) as { id: string; data: { n: number } };
      const accepted = random() >= (failureRates[index] ?? 0);
      arrivals[index]?.push({ eventId, n: data.n, at: performance.now(), accepted });
      if (!accepted && random() < 0.2) response.destroy();
      else setTimeout(() => response.writeHead(accepted ? 200 : 500).end(accepted ? "" : request.url), random() * 10);
    }
    // A request whose sender died before its end never arrived.
    text(request).then(answer, () => undefined);
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}/token-in-the-path`,
    arrivals,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
