import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, RotateCw, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "@/components/api/api-error";
import { Button } from "./button";
import { Callout } from "./callout";
import { EmptyState } from "./empty-state";
import { RowsSkeleton } from "./skeleton";

interface QueryStatesProps<Data> {
  query: UseQueryResult<Data>;
  loading?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** Loading, failed or loaded. A refresh that fails keeps what is on screen and says that it may be old. */
export function QueryStates<Data>({ query, loading = <RowsSkeleton />, children }: QueryStatesProps<Data>): ReactNode {
  const retry = (
    <Button icon={RotateCw} busy={query.isFetching} onClick={() => void query.refetch()}>
      Try again
    </Button>
  );
  if (query.error instanceof ApiError && query.error.status === 404) {
    return (
      <EmptyState icon={SearchX} title="Not found">
        {query.error.message}
      </EmptyState>
    );
  }
  if (query.data === undefined) {
    if (!query.error) return loading;
    return (
      <EmptyState icon={CircleAlert} title="This didn't load" action={retry}>
        {query.error.message}
      </EmptyState>
    );
  }
  return (
    <>
      {query.error && (
        <Callout tone="warning" action={retry} className="mb-3">
          This may be out of date. {query.error.message}
        </Callout>
      )}
      {children(query.data)}
    </>
  );
}

interface ListStatesProps<Row> {
  query: UseQueryResult<{ data: Row[] }>;
  /** Shown when there is nothing yet. */
  empty: ReactNode;
  /** Given while a filter is on: an empty list then means that nothing matches. */
  onClearFilters?: () => void;
  children: (rows: Row[]) => ReactNode;
}

/** The four states of a list: loading, failed, nothing yet and no match. */
export function ListStates<Row>({ query, empty, onClearFilters, children }: ListStatesProps<Row>): ReactNode {
  const nothing = onClearFilters ? (
    <EmptyState icon={SearchX} title="Nothing matches" action={<Button onClick={onClearFilters}>Clear filters</Button>}>
      Try fewer filters, or different ones.
    </EmptyState>
  ) : (
    empty
  );
  return <QueryStates query={query}>{({ data }) => (data.length > 0 ? children(data) : nothing)}</QueryStates>;
}
