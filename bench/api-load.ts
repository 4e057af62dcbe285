import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { microseconds } from "./figures";
import { payload } from "./seed";

export interface ApiLoad extends AsyncDisposable {
  /** Resolves with the round trip in milliseconds and the reply. Throws unless it is a 2xx. */
  call(path: string, body?: string): Promise<{ ms: number; text: string }>;
}

export function connectToApi(url: string, key: string, connections = 64): ApiLoad {
  const pool = new Pool(url, { connections });
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  return {
    async call(path, body) {
      const startedAt = performance.now();
      const reply = await pool.request({ method: body ? "POST" : "GET", path: `/api/v1${path}`, headers, body });
      const text = await reply.body.text();
      if (reply.statusCode >= 300) throw new Error(`${path} answered ${reply.statusCode}: ${text}`);
      return { ms: performance.now() - startedAt, text };
    },
    [Symbol.asyncDispose]: () => pool.close(),
  };
}

/** Publishes on a fixed beat, whether or not earlier calls have answered, to the webhooks in turn. Gives the round trips. */
export async function publishSteadily(
  api: ApiLoad,
  webhooks: number,
  perSecond: number,
  seconds: number,
): Promise<number[]> {
  const calls: Promise<{ ms: number }>[] = [];
  const startedAt = performance.now();
  for (let index = 0; index < perSecond * seconds; index++) {
    await sleep(Math.max(0, startedAt + (index * 1000) / perSecond - performance.now()));
    calls.push(
      api.call("/events", `{"type":"to.${index % webhooks}","data":${payload(1024, { sentAt: microseconds() })}}`),
    );
  }
  return (await Promise.all(calls)).map(({ ms }) => ms);
}
