import type { FetchOptions } from "openapi-fetch";
import type { paths } from "./generated/openapi";
import type { CallOptions } from "./send-request";

interface Page {
  data: unknown[];
  /** A list that is always whole has none. */
  nextCursor?: string | null;
}

type Operation<Path extends keyof paths> = paths[Path]["get"];
type Answer<Path extends keyof paths> =
  Operation<Path> extends { responses: { 200: { content: { "application/json": infer Body } } } } ? Body : unknown;
type Query<Path extends keyof paths> = Operation<Path> extends { parameters: { query?: infer Given } } ? Given : never;

/** A search gives only its first few matches: it says that there are more, but takes no cursor. */
type IsPartial<Path extends keyof paths> = keyof Answer<Path> & ("nextCursor" | "hasMore") extends never
  ? false
  : "cursor" extends keyof Query<Path>
    ? false
    : true;

export type ListPath = {
  [Path in keyof paths]: [Answer<Path>, IsPartial<Path>] extends [Page, false] ? Path : never;
}[keyof paths];

type ListOptions<Path extends ListPath> = Omit<FetchOptions<Operation<Path>>, "parseAs"> & CallOptions;
type ListArguments<Path extends ListPath> =
  object extends ListOptions<Path> ? [options?: ListOptions<Path>] : [options: ListOptions<Path>];

export interface Pager {
  /** Each item of a list. A page is fetched when the loop comes to it. */
  list<Path extends ListPath>(
    path: Path,
    ...options: ListArguments<Path>
  ): AsyncGenerator<Answer<Path> extends { data: (infer Item)[] } ? Item : never, void>;
  /** Each page of a list as the API gives it, with its `nextCursor`. A search by text may give empty ones. */
  pages<Path extends ListPath>(path: Path, ...options: ListArguments<Path>): AsyncGenerator<Answer<Path>, void>;
}

interface PageOptions extends CallOptions {
  params?: { query?: object };
}

export function createPager(get: (path: string, options: PageOptions) => Promise<unknown>): Pager {
  async function* pages(path: string, options: PageOptions = {}): AsyncGenerator<Page, void> {
    let { params } = options;
    for (;;) {
      const page = (await get(path, { ...options, params })) as Page;
      if (!Array.isArray(page.data)) throw new TypeError(`${path} is no list. Use GET.`);
      const cursor = page.nextCursor;
      yield page;
      // An empty page isn't the end: a search by text reads for a bounded time, and says where it stopped.
      if (!cursor) return;
      params = { ...params, query: { ...params?.query, cursor } };
    }
  }

  async function* list(path: string, options?: PageOptions): AsyncGenerator<unknown, void> {
    for await (const { data } of pages(path, options)) yield* data;
  }

  return { list, pages } as Pager;
}
