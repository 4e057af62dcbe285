"use client";

import { X } from "lucide-react";
import { parseAsIsoDateTime, useQueryStates, type UseQueryStatesKeysMap, type Values } from "nuqs";
import type { ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./class-names";
import { usePager, type Pager } from "./pagination";
import { TimeRange } from "./time-range";

const TIME_RANGE = { from: parseAsIsoDateTime, to: parseAsIsoDateTime };

type Range = Values<typeof TIME_RANGE>;

export interface Filters<Own> {
  values: Own & Range;
  /** Null clears them all. Any change leads back to the first page. */
  change: (values: Partial<Own> | Partial<Range> | null) => void;
  active: boolean;
  pager: Pager;
}

/** A list's own filters, its time range and its page, all of which live in the address. */
export function useFilters<Parsers extends UseQueryStatesKeysMap>(parsers: Parsers): Filters<Values<Parsers>> {
  const [values, setValues] = useQueryStates({ ...parsers, ...TIME_RANGE });
  const pager = usePager();
  return {
    values: values as Values<Parsers> & Range,
    pager,
    active: Object.values(values).some((value) => value !== null),
    change(next) {
      void setValues(next as typeof values | null);
      pager.reset();
    },
  };
}

interface FilterBarProps<Own> {
  filters: Filters<Own>;
  /** The controls of the list's own filters. */
  children: ReactNode;
  action?: ReactNode;
  /** Whether the list updates by itself. */
  isLive?: boolean;
}

export function FilterBar<Own>({
  filters: { values, change, active },
  children,
  action,
  isLive = true,
}: FilterBarProps<Own>): ReactNode {
  return (
    <div
      role="search"
      aria-label="Filters"
      className="mb-3 grid grid-cols-2 gap-2 sm:flex sm:flex-wrap sm:items-center"
    >
      {children}
      <TimeRange range={{ from: values.from, to: values.to }} onChange={change} />
      {active && (
        <Button variant="ghost" icon={X} onClick={() => change(null)}>
          Clear
        </Button>
      )}
      <span
        title="This list updates by itself."
        className={cn(
          "ml-auto flex items-center gap-1.5 text-xs text-muted not-last:mr-1 max-sm:hidden",
          !isLive && "invisible",
        )}
      >
        <span className="size-1.5 rounded-full bg-success ring-3 ring-success-soft" />
        Live
      </span>
      {action}
    </div>
  );
}
