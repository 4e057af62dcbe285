import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/search-input";
import { TimeRange } from "@/components/ui/time-range";
import type { EventFilters } from "./use-event-filters";

export function EventFilterBar({ filters: { values, change, active } }: { filters: EventFilters }): ReactNode {
  return (
    <div
      role="search"
      aria-label="Filters"
      className="mb-3 grid grid-cols-2 gap-2 sm:flex sm:flex-wrap sm:items-center"
    >
      <SearchInput
        label="Event type"
        value={values.type ?? ""}
        onChange={(type) => change({ type: type || null })}
        className="sm:w-52"
      />
      <SearchInput
        label="Idempotency key"
        value={values.idempotencyKey ?? ""}
        onChange={(key) => change({ idempotencyKey: key || null })}
        className="sm:w-52"
      />
      <TimeRange range={{ from: values.from, to: values.to }} onChange={change} />
      {active && (
        <Button variant="ghost" icon={X} onClick={() => change(null)}>
          Clear
        </Button>
      )}
      <span
        title="This list updates by itself."
        className="ml-auto flex items-center gap-1.5 text-xs text-muted max-sm:hidden"
      >
        <span className="size-1.5 rounded-full bg-success ring-3 ring-success-soft" />
        Live
      </span>
    </div>
  );
}
