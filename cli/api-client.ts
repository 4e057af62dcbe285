import { StartupError, type FieldProblems } from "@/lib/foundation/errors";
import type { GivenSettings } from "@/lib/foundation/settings/settings";
import { loadSettings } from "./load-settings";

/** Hookwright, or its database, is away. That may pass. */
export class Unreachable extends StartupError {}

export class Refused extends StartupError {
  constructor(
    readonly status: number,
    message: string,
    readonly fields?: FieldProblems,
  ) {
    super(message);
  }
}

export interface Connection {
  url: string;
  key?: string;
  tenant?: string;
  stop: AbortSignal;
  /** What to do when the key is refused. */
  keyAdvice: string;
}

export const PLATFORM_KEY_ADVICE = "Set HOOKWRIGHT_API_KEY to a platform key, from `hookwright key create --platform`.";

export interface ApiOptions {
  url?: string;
  key?: string;
}

/** A port alone means localhost. With no scheme, a port or localhost means http and any other name https. */
export function addressIn(option: string, typed: string): URL {
  const text = typed.trim().replace(/^:?(?=\d+(\/|$))/, "localhost:");
  const scheme = text.includes("://") ? "" : /^(localhost\b|[^/]*:\d)/i.test(text) ? "http://" : "https://";
  const url = URL.parse(scheme + text);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new StartupError(`${option} must be an http or https address, such as http://localhost:4000.`);
}

/** Where a command's options say that the API is. `local` is set if that is the installation on this machine. */
export function findApi(
  options: ApiOptions,
  keyAdvice: string,
): { url: string; key?: string; local: GivenSettings | null } {
  // With --url, ./.env is probably another program's, and none of our business.
  const local = options.url === undefined ? loadSettings() : null;
  const url = local?.internalUrl ?? addressIn("--url", options.url ?? "").origin;
  const key = (options.key ?? process.env.HOOKWRIGHT_API_KEY)?.trim();
  if (key && !/^[!-~]+$/.test(key)) throw new StartupError(`That is no API key. ${keyAdvice}`);
  return { url, key, local };
}

/** A body that is a `Buffer` is JSON already. */
export async function callApi<Reply>(
  { url, key, tenant, stop, keyAdvice }: Connection,
  method: "GET" | "POST" | "PUT",
  path: string,
  body?: object,
): Promise<Reply> {
  let response: Response, text: string;
  try {
    response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...(tenant && { "hookwright-tenant": tenant }) },
      body: Buffer.isBuffer(body) ? body.toString() : JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.any([stop, AbortSignal.timeout(30_000)]),
    });
    text = await response.text();
  } catch (error) {
    stop.throwIfAborted();
    const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
    throw new Unreachable(`Hookwright can't be reached at ${url} (${cause?.code ?? message}).`);
  }

  const { ok, status, headers } = response;
  if (status >= 500 || status === 429) throw new Unreachable(`Hookwright at ${url} answers ${status}.`);
  if (!headers.get("content-type")?.includes("json")) {
    throw new Unreachable(`The server at ${url} answers ${status}, and not as Hookwright's API does.`);
  }
  if (ok) return JSON.parse(text) as Reply;
  const { error } = JSON.parse(text) as { error?: { message?: string; fields?: FieldProblems } };
  const message = error?.message ?? `${url} answers ${status}.`;
  throw new Refused(status, status === 401 || status === 403 ? `${message} ${keyAdvice}` : message, error?.fields);
}

export async function listAll<Row>(connection: Connection, path: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (let cursor: string | null = ""; cursor !== null;) {
    const query = `?limit=250&cursor=${encodeURIComponent(cursor)}`;
    const page: { data: Row[]; nextCursor: string | null } = await callApi(connection, "GET", path + query);
    rows.push(...page.data);
    cursor = page.nextCursor;
  }
  return rows;
}
