import { EventEmitter, once } from "node:events";
import type { ServerResponse } from "node:http";
import { createServer, type Server, type ServerOptions } from "node:https";
import type { AddressInfo } from "node:net";
import type { TLSSocket } from "node:tls";
import { issueCertificate } from "./certificates";

interface ReceivedRequest {
  /** The path and query, as they arrived. */
  url: string;
  headers: Record<string, string>;
  body: Buffer;
  receivedAt: Date;
  /** The common name in the client's certificate, if the receiver asks for one. */
  client?: string;
}

export type Answer = number | ((request: ReceivedRequest, response: ServerResponse) => unknown);

export interface Receiver {
  /** `https://127.0.0.1:PORT`, with no slash at the end. */
  url: string;
  port: number;
  server: Server;
  requests: ReceivedRequest[];
  answerWith(answer: Answer): void;
  /** Resolves with all requests so far, once there are at least `count`. */
  waitFor(count: number, timeoutMs?: number): Promise<ReceivedRequest[]>;
  close(): Promise<void>;
}

/** A real HTTPS server on loopback that remembers what it was sent. */
export async function startReceiver(answer: Answer = 200, tls: ServerOptions = issueCertificate()): Promise<Receiver> {
  const requests: ReceivedRequest[] = [];
  const arrivals = new EventEmitter().setMaxListeners(0);

  const server = createServer(tls, (incoming, response) => {
    const chunks: Buffer[] = [];
    incoming.on("data", (chunk: Buffer) => chunks.push(chunk));
    incoming.on("end", () => {
      const request = {
        url: incoming.url ?? "",
        headers: incoming.headers as Record<string, string>,
        body: Buffer.concat(chunks),
        receivedAt: new Date(),
        client: tls.requestCert ? (incoming.socket as TLSSocket).getPeerCertificate().subject?.CN : undefined,
      };
      requests.push(request);
      if (typeof answer === "number") response.writeHead(answer).end();
      else answer(request, response);
      arrivals.emit("request");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    url: `https://127.0.0.1:${port}`,
    port,
    server,
    requests,
    answerWith(next) {
      answer = next;
    },
    async waitFor(count, timeoutMs = 15_000) {
      const signal = AbortSignal.timeout(timeoutMs);
      try {
        while (requests.length < count) await once(arrivals, "request", { signal });
      } catch (cause) {
        throw new Error(`Expected ${count} requests within ${timeoutMs} ms, but ${requests.length} came.`, { cause });
      }
      return [...requests];
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
