import createClient, { type Client, type Middleware } from "openapi-fetch";
import { PORTAL_SESSION_HEADER } from "@/lib/accounts/portal/portal-routes";
import type { components, paths } from "@/sdk/generated/openapi";
import { ApiError } from "./api-error";
import { currentVisit, endVisit, IS_PORTAL } from "./portal-visit";
import { send } from "./send";

export type Api = Client<paths>;
export type Schemas = components["schemas"];

/** What an `api.GET(…)` or `api.POST(…)` returns. */
export type Call<Data> = Promise<{ data?: Data; error?: unknown; response: Response }>;

/** The header goes even without a session, since it is what makes the API disregard the staff's cookie. */
const PORTAL_SESSION: Middleware = {
  onRequest: ({ request }) => request.headers.set(PORTAL_SESSION_HEADER, currentVisit()?.session?.token ?? "none"),
  onResponse({ response }) {
    if (response.status === 401) endVisit();
  },
};

export function createApi(tenantSlug?: string): Api {
  const api = createClient<paths>({ baseUrl: "/api/v1", fetch: send, headers: { "Hookwright-Tenant": tenantSlug } });
  if (IS_PORTAL) api.use(PORTAL_SESSION);
  return api;
}

/** For routes that belong to no tenant. */
export const accountApi = createApi();

/** The reply's body. Anything else becomes an ApiError whose message can be shown. */
export async function dataOf<Data>(call: Call<Data>): Promise<Data> {
  const { data, error, response } = await call.catch((cause: unknown) => {
    if (cause instanceof ApiError) throw cause;
    throw new ApiError(0, "The server can't be reached. Check your connection and try again.");
  });
  if (response.ok) return data as Data;
  // A proxy in front of the API answers in a form of its own.
  const refusal = (error as Partial<Schemas["Error"]> | undefined)?.error;
  const message = refusal?.message ?? `The server answered ${response.status}.`;
  throw new ApiError(response.status, message, refusal?.fields, refusal?.code);
}

/** Follows a list's cursors to its end. For configuration, which is small; history is paged. */
export async function allPages<Row>(
  page: (query: { limit: number; cursor?: string }) => Call<{ data: Row[]; nextCursor: string | null }>,
): Promise<{ data: Row[] }> {
  const rows: Row[] = [];
  let cursor: string | undefined;
  do {
    const { data, nextCursor } = await dataOf(page({ limit: 250, cursor }));
    rows.push(...data);
    cursor = nextCursor ?? undefined;
  } while (cursor);
  return { data: rows };
}
