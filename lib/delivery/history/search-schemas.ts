import { z } from "zod";
import { requiredText, timestamp } from "@/lib/foundation/schemas/fields";
import { pageOf, type Page } from "@/lib/foundation/schemas/pages";

export const MAX_SEARCH_LENGTH = 300;

export const searchFilter = z.strictObject({
  tag: requiredText(MAX_SEARCH_LENGTH)
    .optional()
    .meta({ description: "One of the event's tags, whole, in any letter case." }),
  q: requiredText(MAX_SEARCH_LENGTH).optional().meta({
    description: "Text anywhere in the event's data or idempotency key, in any letter case. See `searchedBackTo`.",
  }),
});

const searchedBackTo = timestamp.nullable().meta({
  description:
    "How far back `q` or `tag` has been looked for, or null if nothing is left. A search stops after a bounded time, " +
    "so a page may be short or empty though older matches exist: go on with `nextCursor` until that is null.",
});

export function searchedPageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<ReturnType<typeof pageOf<Item>>["shape"] & { searchedBackTo: typeof searchedBackTo }> {
  return z.object({ ...pageOf(item).shape, searchedBackTo });
}

export type SearchFilter = z.output<typeof searchFilter>;

export interface SearchedPage<Item> extends Page<Item> {
  searchedBackTo: Date | null;
}
