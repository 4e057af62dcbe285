// Paging through a list that is sorted by something other than its ids. A cursor holds the last row's key and id.
import { z } from "zod";
import { invalid } from "@/lib/foundation/errors";
import { fromUlid, toUlid } from "@/lib/foundation/ids/ulid";
import { pageQuery, type PageQuery } from "@/lib/foundation/schemas/pages";

const ULID_LENGTH = 26;
const NO_CURSOR = "Expected the nextCursor of this list, in this order.";

export interface Position {
  sortKey: string;
  id: string;
}

export interface SortedPage<Item> {
  data: Item[];
  nextCursor: Position | null;
}

const cursor = z.codec(z.string(), z.object({ sortKey: z.string(), id: z.string() }), {
  encode: ({ sortKey, id }) => toUlid(id) + Buffer.from(sortKey).toString("base64url"),
  decode(given, context) {
    const text = given.trim();
    const id = fromUlid(text.slice(0, ULID_LENGTH));
    const sortKey = Buffer.from(text.slice(ULID_LENGTH), "base64url").toString();
    if (id !== null && !sortKey.includes("\0")) return { sortKey, id };
    context.issues.push({ code: "custom", input: given, message: NO_CURSOR });
    return z.NEVER;
  },
});

export const sortedPageQuery = pageQuery.extend({
  cursor: cursor.optional().meta({ description: "The `nextCursor` of the page before." }),
});

export function sortedPageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ data: z.ZodArray<Item>; nextCursor: z.ZodNullable<typeof cursor> }> {
  return z.object({ data: z.array(item), nextCursor: cursor.nullable() });
}

/** For a list whose key the database reads as a number. */
export function requireNumericKey(position: Position | undefined): void {
  if (position && !/^\d{1,16}$/.test(position.sortKey)) throw invalid({ cursor: NO_CURSOR });
}

/** A row beyond the limit tells that another page follows. */
export function toSortedPage<Item extends Position>(
  rows: Item[],
  { limit }: Pick<PageQuery, "limit">,
): SortedPage<Item> {
  const data = rows.slice(0, limit);
  return { data, nextCursor: rows.length > limit ? (data.at(-1) ?? null) : null };
}
