import { StartupError } from "@/lib/foundation/errors";

/** Hookwright, or its database, is away. That may pass. */
export class Unreachable extends StartupError {}

export class Refused extends StartupError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Connection {
  url: string;
  key?: string;
  tenant?: string;
  stop: AbortSignal;
}

const KEY_ADVICE = "Use a key with the read and manage scopes, from Settings > API keys in the console.";

export async function callApi<Reply>(
  { url, key, tenant, stop }: Connection,
  method: "GET" | "POST",
  path: string,
  body?: object,
): Promise<Reply> {
  let response: Response, text: string;
  try {
    response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...(tenant && { "hookwright-tenant": tenant }) },
      body: body && JSON.stringify(body),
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
  const message = (JSON.parse(text) as { error?: { message?: string } }).error?.message ?? `${url} answers ${status}.`;
  throw new Refused(status, status === 401 || status === 403 ? `${message} ${KEY_ADVICE}` : message);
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
