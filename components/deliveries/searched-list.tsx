"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { SearchX, TextSearch } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { Filters } from "@/components/ui/filter-bar";
import { formatExactTime } from "@/components/ui/format";
import { Pagination } from "@/components/ui/pagination";
import { ListStates } from "@/components/ui/query-states";
import { SearchInput } from "@/components/ui/search-input";

export interface SearchedPage<Row> {
  data: Row[];
  nextCursor: string | null;
  searchedBackTo: string | null;
}

type SearchFilters = Filters<{ tag: string | null; q: string | null }>;

/** A search for text costs too much to repeat by itself, and is too slow to leave the last result on screen. */
export function searchOptions(q: string | undefined): { live: boolean; keepPrevious: boolean } {
  return { live: !q, keepPrevious: !q };
}

export function SearchInputs({ filters: { values, change } }: { filters: SearchFilters }): ReactNode {
  return (
    <>
      <SearchInput
        label="Text in data or key"
        value={values.q ?? ""}
        onChange={(q) => change({ q: q || null })}
        className="sm:w-44"
      />
      <SearchInput
        label="Tag"
        value={values.tag ?? ""}
        onChange={(tag) => change({ tag: tag || null })}
        className="sm:w-36"
      />
    </>
  );
}

interface SearchedListProps<Row> {
  query: UseQueryResult<SearchedPage<Row>>;
  filters: SearchFilters;
  empty: ReactNode;
  children: (rows: Row[]) => ReactNode;
}

/** The states and pages of a list that can be searched. It says "nothing matches" only of a search that saw everything. */
export function SearchedList<Row>({ query, filters, empty, children }: SearchedListProps<Row>): ReactNode {
  const { values, change, active, pager } = filters;
  const { data: rows, nextCursor, searchedBackTo } = query.data ?? {};
  const reach = searchedBackTo && `Searched back to ${formatExactTime(searchedBackTo)}.`;
  const isPartOfSearch = Boolean(values.tag || values.q) && (Boolean(nextCursor) || pager.page > 1);
  const nothingHere = nextCursor ? (
    <EmptyState
      icon={TextSearch}
      title={pager.page > 1 ? "No further match so far" : "No match so far"}
      action={<Button onClick={() => pager.forward(nextCursor)}>Search further back</Button>}
    >
      {reach} Older events may match.
    </EmptyState>
  ) : (
    <EmptyState icon={SearchX} title="No older match">
      The search has reached the end.
    </EmptyState>
  );
  const clear = !isPartOfSearch && (active || pager.page > 1) ? () => change(null) : undefined;
  return (
    <>
      <ListStates query={query} empty={isPartOfSearch ? nothingHere : empty} onClearFilters={clear}>
        {children}
      </ListStates>
      {reach && !!rows?.length && <p className="mt-3 text-sm text-muted">{reach} Older events may match too.</p>}
      <Pagination pager={pager} nextCursor={nextCursor} />
    </>
  );
}
