import { parseAsIsoDateTime, parseAsString, parseAsStringLiteral, useQueryStates, type inferParserType } from "nuqs";
import { usePager, type Pager } from "@/components/ui/pagination";
import { DELIVERY_STATUSES } from "./delivery-status";
import type { Delivery, DeliveryQuery } from "./use-deliveries";

const PARSERS = {
  status: parseAsStringLiteral(Object.keys(DELIVERY_STATUSES) as Delivery["status"][]),
  webhookId: parseAsString,
  /** An event's type or id. */
  event: parseAsString,
  error: parseAsString,
  from: parseAsIsoDateTime,
  to: parseAsIsoDateTime,
};

type Values = inferParserType<typeof PARSERS>;

export interface DeliveryFilters {
  values: Values;
  /** Null clears them all. Any change leads back to the first page. */
  change: (values: Partial<Values> | null) => void;
  /** What the page itself has decided, such as its webhook. These get no control. */
  fixed: Pick<DeliveryQuery, "status" | "webhookId">;
  active: boolean;
  /** The API's filter, without the page. */
  filter: DeliveryQuery;
  pager: Pager;
}

/** The history's filters, which live in the address. */
export function useDeliveryFilters(fixed: DeliveryFilters["fixed"]): DeliveryFilters {
  const [values, setValues] = useQueryStates(PARSERS);
  const pager = usePager();
  const { status, webhookId, event, error, from, to } = values;
  return {
    values,
    fixed,
    pager,
    active: Object.values(values).some((value) => value !== null),
    change(next) {
      void setValues(next);
      pager.reset();
    },
    filter: {
      status: fixed.status ?? (status ? [status] : undefined),
      webhookId: fixed.webhookId ?? webhookId ?? undefined,
      ...(event && (/^evt_[0-9a-z]{26}$/i.test(event) ? { eventId: event } : { eventType: event })),
      // The table shows http_503 as "HTTP 503", so that and a bare 503 mean it too.
      // Among dead letters it is the last error, which is what a bulk replay can match.
      [fixed.status ? "error" : "failedWith"]: error?.replace(/^(?:http[ _]?)?(\d{3})$/i, "http_$1"),
      from: from?.toISOString(),
      to: to?.toISOString(),
    },
  };
}
