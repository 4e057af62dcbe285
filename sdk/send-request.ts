import createFetchClient from "openapi-fetch";
import type { components } from "./generated/openapi";
import { HookwrightError } from "./hookwright-error";

export interface CallOptions {
  /** For this call, in place of the client's: a slug, an id or `external:ID`. */
  tenant?: string;
  /** Ends the request in flight, and any retries. */
  signal?: AbortSignal | null;
}

/** One request, with any options of openapi-fetch. Gives the answer's body, and throws a `HookwrightError` for anything but a 2xx. */
export type SendRequest = (method: string, path: string, options: CallOptions, timeoutMs?: number) => Promise<unknown>;

interface Exchange {
  data?: unknown;
  error?: unknown;
  response: Response;
}

/** A header is bytes, which fetch takes as Latin-1 characters and the API reads as UTF-8. */
export function headerValue(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** A blank name is a slip, and passing over it would act in the client's own tenant. */
function tenantHeader(tenant: string): string {
  if (typeof tenant === "string" && tenant.trim()) return headerValue(tenant.trim());
  throw new TypeError("`tenant` must be a slug, an id or external:ID.");
}

export function createSender(baseUrl: string, headers: Record<string, string | undefined>): SendRequest {
  // Following a 301 would turn a publish into a GET of the event list, which succeeds.
  const client = createFetchClient({ baseUrl, headers, redirect: "manual" });
  const request = client.request as (method: string, path: string, options: object) => Promise<Exchange>;

  return async (method, path, { tenant, signal: callerSignal, ...options }, timeoutMs) => {
    const deadline = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
    const signal = AbortSignal.any([deadline, callerSignal].filter((each) => each != null));
    let wasSent = false;
    let answer: Response | undefined;
    async function send(prepared: Request): Promise<Response> {
      if (tenant !== undefined) prepared.headers.set("Hookwright-Tenant", tenantHeader(tenant));
      wasSent = true;
      return (answer = await fetch(prepared, { signal }));
    }

    const { data, error, response } = await request(method, path, { ...options, fetch: send }).catch((cause: Error) => {
      if (!wasSent) throw cause;
      callerSignal?.throwIfAborted();
      if (deadline?.aborted) throw unanswered("timeout", `${baseUrl} didn't answer within ${timeoutMs} ms.`, cause);
      if (answer && cause instanceof SyntaxError) throw refusalIn(answer, undefined);
      const { message, code } = (cause.cause ?? cause) as Error & { code?: string };
      throw unanswered("connection_failed", `${baseUrl} can't be reached: ${message || code}.`, cause);
    });
    if (!response.ok) throw refusalIn(response, error);
    // Only a 204 is empty. A catch-all page that answers a bare 200 hasn't stored anything.
    if (data === undefined && response.status !== 204) throw refusalIn(response, undefined);
    return data;
  };
}

function unanswered(code: string, message: string, cause: Error): HookwrightError {
  return new HookwrightError(message, { status: 0, code, cause });
}

function refusalIn({ status, url, headers }: Response, body: unknown): HookwrightError {
  const retryAfterSeconds = secondsIn(headers.get("retry-after") ?? "");
  const refusal = (body as Partial<components["schemas"]["Error"]> | undefined)?.error;
  if (typeof refusal?.code === "string") {
    return new HookwrightError(refusal.message, { ...refusal, status, retryAfterSeconds });
  }
  const location = headers.get("location");
  const what = location
    ? `with a redirect to ${location}. Give createClient that address`
    : "but not as Hookwright does";
  return new HookwrightError(`${url} answered ${status}, ${what}.`, {
    status,
    code: "unexpected_answer",
    retryAfterSeconds,
  });
}

/** Hookwright gives seconds. A proxy in front of it may give a date. */
function secondsIn(retryAfter: string): number | undefined {
  const seconds = /^\d+(\.\d+)?$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return seconds >= 0 ? Math.ceil(seconds) : undefined;
}
