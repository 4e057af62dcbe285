import { parseAsString, parseAsStringLiteral, type inferParserType } from "nuqs";
import { useFilters, type Filters } from "@/components/ui/filter-bar";
import { DELIVERY_STATUSES } from "./delivery-status";
import type { Delivery, DeliveryQuery } from "./use-deliveries";

const PARSERS = {
  status: parseAsStringLiteral(Object.keys(DELIVERY_STATUSES) as Delivery["status"][]),
  webhookId: parseAsString,
  /** An event's type or id. */
  event: parseAsString,
  error: parseAsString,
  tag: parseAsString,
  q: parseAsString,
};

export interface DeliveryFilters extends Filters<inferParserType<typeof PARSERS>> {
  /** What the page itself has decided, such as its webhook. These get no control. */
  fixed: Pick<DeliveryQuery, "status" | "webhookId">;
  /** The API's filter, without the page. */
  filter: DeliveryQuery;
}

/** The history's filters, which live in the address. */
export function useDeliveryFilters(fixed: DeliveryFilters["fixed"]): DeliveryFilters {
  const filters = useFilters(PARSERS);
  const { status, webhookId, event, error, tag, q, from, to } = filters.values;
  return {
    ...filters,
    fixed,
    filter: {
      status: fixed.status ?? (status ? [status] : undefined),
      webhookId: fixed.webhookId ?? webhookId ?? undefined,
      ...(event && (/^evt_[0-9a-z]{26}$/i.test(event) ? { eventId: event } : { eventType: event })),
      // The table shows http_503 as "HTTP 503", so that and a bare 503 mean it too.
      // Among dead letters it is the last error, which is what a bulk replay can match.
      [fixed.status ? "error" : "failedWith"]: error?.replace(/^(?:http[ _]?)?(\d{3})$/i, "http_$1"),
      tag: tag || undefined,
      q: q || undefined,
      from: from?.toISOString(),
      to: to?.toISOString(),
    },
  };
}
