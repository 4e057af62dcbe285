import { parseAsIsoDateTime, parseAsString, useQueryStates, type inferParserType } from "nuqs";
import { usePager, type Pager } from "@/components/ui/pagination";

const PARSERS = {
  type: parseAsString,
  idempotencyKey: parseAsString,
  from: parseAsIsoDateTime,
  to: parseAsIsoDateTime,
};

type Values = inferParserType<typeof PARSERS>;

export interface EventFilters {
  values: Values;
  /** Null clears them all. Any change leads back to the first page. */
  change: (values: Partial<Values> | null) => void;
  active: boolean;
  /** The API's query, with the page. */
  query: Partial<Record<keyof Values | "cursor", string>>;
  pager: Pager;
}

/** The event list's filters, which live in the address. */
export function useEventFilters(): EventFilters {
  const [values, setValues] = useQueryStates(PARSERS);
  const pager = usePager();
  return {
    values,
    pager,
    active: Object.values(values).some((value) => value !== null),
    change(next) {
      void setValues(next);
      pager.reset();
    },
    query: {
      type: values.type || undefined,
      idempotencyKey: values.idempotencyKey || undefined,
      from: values.from?.toISOString(),
      to: values.to?.toISOString(),
      cursor: pager.cursor,
    },
  };
}
