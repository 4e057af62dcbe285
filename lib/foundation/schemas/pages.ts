import { z } from "zod";
import { fromUlid, LAST_ID, toUlid } from "@/lib/foundation/ids/ulid";
import { wholeNumber } from "./fields";

const cursor = z.codec(z.string(), z.string(), {
  encode: toUlid,
  decode(text, context) {
    const id = fromUlid(text.trim());
    if (id === null) context.issues.push({ code: "custom", input: text, message: "Expected a list's nextCursor." });
    return id ?? z.NEVER;
  },
});

export const pageQuery = z.strictObject({
  limit: z.preprocess(Number, wholeNumber(1, 250)).default(50),
  cursor: cursor.optional().meta({ description: "The `nextCursor` of the page before." }),
});

export type PageQuery = z.output<typeof pageQuery>;

export interface Page<Item> {
  data: Item[];
  nextCursor: string | null;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ data: z.ZodArray<Item>; nextCursor: z.ZodNullable<typeof cursor> }> {
  return z.object({ data: z.array(item), nextCursor: cursor.nullable() });
}

/** Prisma's arguments for a page, newest first. The extra row tells `toPage` that another page follows. */
export function pageArguments<Where extends object>(
  query: PageQuery,
  where: Where,
): { where: { AND: [Where, { id: { lt: string } }] }; orderBy: { id: "desc" }; take: number } {
  return {
    where: { AND: [where, { id: { lt: query.cursor ?? LAST_ID } }] },
    orderBy: { id: "desc" },
    take: query.limit + 1,
  };
}

export function toPage<Item extends { id: string }>(rows: Item[], { limit }: PageQuery): Page<Item> {
  const data = rows.slice(0, limit);
  return { data, nextCursor: rows.length > limit ? (data.at(-1)?.id ?? null) : null };
}
