import type { Client as FetchClient, ClientPathsWithMethod, FetchResponse, MaybeOptionalInit } from "openapi-fetch";
import type { components, paths } from "./generated/openapi";
import { createPager, type Pager } from "./paging";
import { createPublisher, type Publisher } from "./publish";
import { withRetries } from "./retry";
import { createSender, headerValue, type CallOptions } from "./send-request";

const API_ROOT = "/api/v1";
/** A test event's answer waits for its receiver, which may take a minute. */
const CALL_TIMEOUT_MS = 120_000;

/** The API's objects by name, such as `Schemas["Delivery"]`. */
export type Schemas = components["schemas"];

export interface ClientOptions {
  /** Where Hookwright is, such as `https://hooks.example.com`. */
  url: string | URL | undefined;
  /** A tenant key or a platform key, `hw_sk_…`. */
  apiKey: string | undefined;
  /** The tenant's slug, its id or `external:ID`. A platform key needs it inside a tenant, unless the call names one. */
  tenant?: string;
  /** For each try of a publish. 15,000 unless given. */
  timeoutMs?: number;
  /** How often a publish, or the request for a page, is sent again. 5 unless given, which spans 15 to 20 s. */
  maxRetries?: number;
}

type Method = "get" | "post" | "put" | "patch" | "delete";
type BodyOf<Result> = Result extends { error?: never; data: infer Data } ? Data : never;

/** Sends one request to a path of the OpenAPI document, and gives the answer's body. */
type Call<Verb extends Method> = <
  Path extends ClientPathsWithMethod<FetchClient<paths>, Verb>,
  Options extends MaybeOptionalInit<paths[Path], Verb>,
>(
  path: Path,
  ...options: undefined extends MaybeOptionalInit<paths[Path], Verb>
    ? [options?: Options & CallOptions]
    : [options: Options & CallOptions]
) => Promise<BodyOf<FetchResponse<NonNullable<paths[Path][Verb]>, Options, `${string}/${string}`>>>;

export interface Client extends Publisher, Pager {
  GET: Call<"get">;
  POST: Call<"post">;
  PUT: Call<"put">;
  PATCH: Call<"patch">;
  DELETE: Call<"delete">;
}

export function createClient({ url, apiKey, tenant, timeoutMs = 15_000, maxRetries = 5 }: ClientOptions): Client {
  const key = apiKey?.trim() ?? "";
  if (!/^[!-~]+$/.test(key)) throw new TypeError("createClient needs `apiKey`: a key that starts with hw_sk_.");
  if (!(Number.isInteger(timeoutMs) && timeoutMs > 0))
    throw new TypeError("`timeoutMs` must be a whole number over 0.");
  const send = createSender(baseUrlOf(url), {
    Authorization: `Bearer ${key}`,
    "Hookwright-Tenant": tenant && headerValue(tenant.trim()),
  });

  function call<Verb extends Method>(method: Verb): Call<Verb> {
    return ((path: string, options: CallOptions = {}) =>
      send(method, path, options, options.signal ? undefined : CALL_TIMEOUT_MS)) as Call<Verb>;
  }
  return {
    ...createPublisher(send, timeoutMs, maxRetries),
    ...createPager((path, options) =>
      withRetries(() => send("get", path, options, CALL_TIMEOUT_MS), maxRetries, options.signal),
    ),
    GET: call("get"),
    POST: call("post"),
    PUT: call("put"),
    PATCH: call("patch"),
    DELETE: call("delete"),
  };
}

function baseUrlOf(given: ClientOptions["url"] = ""): string {
  const url = URL.canParse(given) ? new URL(given) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new TypeError("createClient needs `url`: an address such as https://hooks.example.com.");
  }
  // Hookwright is always at the root of its host, so an address copied from the API or the console serves too.
  return url.origin + API_ROOT;
}
