// An HTTPS receiver that counts arrivals. Under /hang it never answers; under /timed it notes how long each event took.
import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { issueCertificate } from "@/testing/certificates";
import { answerParent } from "../child";
import { microseconds } from "../figures";

export interface Tally {
  url: string;
  arrivals: number;
  hanging: number;
  /** From the first arrival to the last. */
  seconds: number;
  latenciesMs: number[];
}

const fresh = (): Omit<Tally, "url" | "seconds"> & { first: number; last: number } => ({
  arrivals: 0,
  hanging: 0,
  first: 0,
  last: 0,
  latenciesMs: [],
});
let tally = fresh();

const server = createServer({ ...issueCertificate(), keepAliveTimeout: 60_000 }, (request, response) => {
  if (request.url?.startsWith("/hang")) return void (tally.hanging += 1);
  let text = "";
  if (request.url?.startsWith("/timed")) request.on("data", (chunk: Buffer) => (text += chunk.toString()));
  else request.resume();
  request.on("end", () => {
    tally.last = microseconds();
    if (tally.arrivals++ === 0) tally.first = tally.last;
    if (text) tally.latenciesMs.push((tally.last - Number(/"sentAt":(\d+)/.exec(text)?.[1])) / 1000);
    response.end();
  });
});
const listening = once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");

answerParent(async ({ reset }: { reset?: boolean }): Promise<Tally> => {
  await listening;
  if (reset) tally = fresh();
  return {
    ...tally,
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seconds: (tally.last - tally.first) / 1e6,
  };
});
