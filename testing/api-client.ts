export interface ApiReply {
  status: number;
  headers: Headers;
  text: string;
  body: any;
}

/** A body that is text or bytes is sent as it is. Anything else is sent as JSON. */
export function createApiClient(origin: string, ownHeaders: Record<string, string> = {}) {
  async function request(method: string, path: string, body?: unknown, headers = {}): Promise<ApiReply> {
    const isRaw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
    const response = await fetch(`${origin}/api/v1${path}`, {
      method,
      headers: { ...ownHeaders, ...headers },
      body: isRaw ? (body as BodyInit | undefined) : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  async function succeed(method: string, path: string, body?: unknown): Promise<any> {
    const reply = await request(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path} answered ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  return {
    headers: ownHeaders,
    request,
    /** These five throw on a refusal, and give the reply's body. */
    get: (path: string) => succeed("GET", path),
    post: (path: string, body?: unknown) => succeed("POST", path, body),
    put: (path: string, body: unknown) => succeed("PUT", path, body),
    patch: (path: string, body: unknown) => succeed("PATCH", path, body),
    delete: (path: string) => succeed("DELETE", path),
    with: (headers: Record<string, string>) => createApiClient(origin, { ...ownHeaders, ...headers }),
  };
}
