import { useEffect, useState, type ReactNode } from "react";
import { ApiError } from "@/components/api/api-error";
import { dataOf, type Schemas } from "@/components/api/client";
import { withTypedJson } from "@/components/api/typed-json";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { plural } from "@/components/ui/format";

const PAUSE_MS = 300;

/** The text as it was when typing last paused. */
function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function describeCount({ checked, passed }: Schemas["FilterPreview"]): string {
  if (checked === 0) return "There are no recent events of these types to try it on.";
  return `${passed} of ${plural(checked, "recent event")} would pass.`;
}

function describeFailure(error: Error): string {
  return (error instanceof ApiError && error.fields.filter) || `The events couldn't be counted. ${error.message}`;
}

interface PassCountProps {
  filter: string;
  patterns: string[];
  /** What the field says already. */
  shownError: string | undefined;
}

/** How many recent events would pass, or what is wrong with the filter. */
export function PassCount({ filter, patterns, shownError }: PassCountProps): ReactNode {
  const [json, events] = [useSettled(filter), useSettled(patterns.join())];
  const { data, error } = useTenantQuery(
    ["filter-preview", json, events],
    (api) => {
      const body = { filter: {}, events: events.split(",") };
      return dataOf(api.POST("/filters/preview", { body, bodySerializer: () => withTypedJson(body, "filter", json) }));
    },
    { live: false, keepPrevious: true },
  );
  const words = error ? describeFailure(error) : data ? describeCount(data) : "Counting recent events…";
  return (
    <p role="status" className="rounded-md bg-sunken px-3 py-2 text-sm wrap-anywhere empty:hidden">
      {words !== shownError && words}
    </p>
  );
}
