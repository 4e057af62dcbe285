"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import { parseAsArrayOf, parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Button } from "./button";

export interface Pager {
  cursor: string | undefined;
  page: number;
  forward: (cursor: string) => void;
  back: () => void;
  reset: () => void;
}

/** The API's cursors lead only forwards, so the address keeps the trail that leads back. */
export function usePager(): Pager {
  const [trail, setTrail] = useQueryState("after", parseAsArrayOf(parseAsString).withDefault([]));
  return {
    cursor: trail.at(-1),
    page: trail.length + 1,
    // The last page stays on screen while the next loads, so a second click offers the same cursor.
    forward: (cursor) => void setTrail(trail.includes(cursor) ? trail : [...trail, cursor]),
    back: () => void setTrail(trail.slice(0, -1)),
    reset: () => void setTrail(null),
  };
}

interface PaginationProps {
  pager: Pager;
  nextCursor: string | null | undefined;
  /** For a list that isn't in the order of time. */
  labels?: [back: string, forward: string];
}

export function Pagination({ pager, nextCursor, labels = ["Newer", "Older"] }: PaginationProps): ReactNode {
  if (pager.page === 1 && !nextCursor) return null;
  return (
    <nav aria-label="Pages" className="mt-3 flex items-center gap-2">
      <span className="flex-1 text-sm text-muted">Page {pager.page}</span>
      <Button size="sm" icon={ChevronLeft} disabled={pager.page === 1} onClick={pager.back}>
        {labels[0]}
      </Button>
      <Button size="sm" disabled={!nextCursor} onClick={() => nextCursor && pager.forward(nextCursor)}>
        {labels[1]} <ChevronRight />
      </Button>
    </nav>
  );
}
