import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { microseconds } from "./figures";
import { payload } from "./seed";

export interface Answer {
  /** Or the message of the error that kept it from coming. */
  status: number | string;
  /** The round trip. */
  ms: number;
}

export interface ApiLoad extends AsyncDisposable {
  /** Resolves with the round trip in milliseconds. Throws unless it is accepted. */
  call(path: string): Promise<{ ms: number }>;
  /** Drops the reply's body, since the load shares the cores with what it measures. */
  publish(event: string | Buffer): Promise<Answer>;
}

/** Makes a load's nth publish. */
export type Publish = (index: number) => Promise<Answer>;
/** A number of publishes, or a signal to stop. */
export type Limit = number | AbortSignal;

/** Several keys take turns. */
export function connectToApi(url: string, keys: string | string[], connections = 64): ApiLoad {
  const pool = new Pool(url, { connections });
  const headers = [keys].flat().map((key) => ({ authorization: `Bearer ${key}`, "content-type": "application/json" }));
  let sent = 0;

  function send(path: string, body?: string | Buffer): Promise<Answer> {
    const startedAt = performance.now();
    const { promise, resolve } = Promise.withResolvers<Answer>();
    let status: Answer["status"] | undefined;
    const finish = (failure = ""): void => resolve({ status: status ?? failure, ms: performance.now() - startedAt });
    pool.dispatch(
      { method: body ? "POST" : "GET", path: `/api/v1${path}`, headers: headers[sent++ % headers.length], body },
      {
        onRequestStart() {},
        onResponseStart: (_, statusCode) => void (status = statusCode),
        onResponseData() {},
        onResponseEnd: () => finish(),
        onResponseError: (_, { message }) => finish(message),
      },
    );
    return promise;
  }

  return {
    async call(path) {
      const answer = await send(path);
      if (!isAccepted(answer)) throw new Error(`${path} answered ${answer.status}.`);
      return answer;
    },
    publish: (event) => send("/events", event),
    [Symbol.asyncDispose]: () => pool.destroy(),
  };
}

export function isAccepted({ status }: Answer): boolean {
  return status === 200 || status === 202;
}

/** For a measurement that a refusal would spoil. */
export function requireAccepted(answers: Answer[]): Answer[] {
  const refused = answers.filter((answer) => !isAccepted(answer));
  if (refused.length === 0) return answers;
  throw new Error(
    `${refused.length} of ${answers.length} publishes were refused, the first with ${refused[0]?.status}.`,
  );
}

const DATA = payload();

/** An event of 1 KB. */
export function event(type: string): string {
  return `{"type":"${type}","data":${DATA}}`;
}

/** The same with the present time, which a receiver reads under /timed. */
export function timedEvent(type: string): string {
  return `{"type":"${type}","data":{"sentAt":${microseconds()},${DATA.slice(1)}}`;
}

const isWithin = (limit: Limit, index: number): boolean => (typeof limit === "number" ? index < limit : !limit.aborted);

/** Keeps `atOnce` publishes under way, each following the last as soon as that has answered. */
export async function publishFlatOut(publish: Publish, atOnce: number, limit: Limit): Promise<Answer[]> {
  const answers: Answer[] = [];
  let index = 0;
  async function keepPublishing(): Promise<void> {
    while (isWithin(limit, index)) answers.push(await publish(index++));
  }
  await Promise.all(Array.from({ length: atOnce }, keepPublishing));
  return answers;
}

/** Publishes a second, flat out for this long. */
export async function publishRate(publish: Publish, atOnce: number, seconds: number): Promise<number> {
  const startedAt = performance.now();
  const answers = requireAccepted(await publishFlatOut(publish, atOnce, AbortSignal.timeout(seconds * 1000)));
  return (answers.length * 1000) / (performance.now() - startedAt);
}

/** Publishes at even intervals, whether or not earlier calls have answered. */
export async function publishSteadily(publish: Publish, perSecond: number, limit: Limit): Promise<Answer[]> {
  const answers: Promise<Answer>[] = [];
  const startedAt = performance.now();
  for (let index = 0; isWithin(limit, index); index++) {
    await sleep(Math.max(0, startedAt + (index * 1000) / perSecond - performance.now()));
    answers.push(publish(index));
  }
  return await Promise.all(answers);
}

export function roundTrips(answers: Answer[]): number[] {
  return answers.map(({ ms }) => ms);
}
