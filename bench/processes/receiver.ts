// An HTTPS receiver that counts arrivals. Under /hang it never answers; under /timed it notes how long each event took.
// At /token it is a token server.
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { issueCertificate } from "@/testing/certificates";
import { answerParent } from "../answer-parent";
import { microseconds } from "../figures";

export interface Tally {
  arrivals: number;
  hanging: number;
  /** When the first and the last arrived, in `microseconds`. */
  firstAt: number;
  lastAt: number;
  longestGapMs: number;
  latenciesMs: number[];
}

/** One request in `every` is answered after `ms`, and the rest at once. */
export interface Delay {
  ms: number;
  every: number;
}

export type Order = { listen: number } | { reset: true; delay?: Delay } | { tally: true };

const emptyTally = (): Tally => ({ arrivals: 0, hanging: 0, firstAt: 0, lastAt: 0, longestGapMs: 0, latenciesMs: [] });
let tally = emptyTally();
let delay: Delay | undefined;

function receive(request: IncomingMessage, response: ServerResponse): void {
  if (request.url?.startsWith("/hang")) return void (tally.hanging += 1);
  if (request.url === "/token") return void response.end('{"access_token":"made-up-token","token_type":"Bearer"}');
  let text = "";
  if (request.url?.startsWith("/timed")) request.on("data", (chunk: Buffer) => (text += chunk.toString()));
  else request.resume();
  request.on("end", () => {
    const now = microseconds();
    if (tally.arrivals++ === 0) tally.firstAt = now;
    else tally.longestGapMs = Math.max(tally.longestGapMs, (now - tally.lastAt) / 1000);
    tally.lastAt = now;
    if (text) tally.latenciesMs.push((now - Number(/"sentAt":(\d+)/.exec(text)?.[1])) / 1000);
    if (delay && tally.arrivals % delay.every === 0) setTimeout(() => response.end(), delay.ms);
    else response.end();
  });
}

const certificate = issueCertificate();

async function listen(): Promise<string> {
  const server = createServer(
    { ...certificate, keepAliveTimeout: 60_000, requestCert: true, rejectUnauthorized: false },
    receive,
  );
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

answerParent((order: Order) => {
  if ("listen" in order) return Promise.all(Array.from({ length: order.listen }, listen));
  if ("reset" in order) [tally, delay] = [emptyTally(), order.delay];
  return tally;
});
