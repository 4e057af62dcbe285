"use client";

import type { ReactNode } from "react";
import { Pagination } from "@/components/ui/pagination";
import { ListStates } from "@/components/ui/query-states";
import { DeliveryDrawer } from "./delivery-drawer";
import { DeliveryFilterBar } from "./delivery-filter-bar";
import type { Delivery, useDeliveries } from "./use-deliveries";
import type { DeliveryFilters } from "./use-delivery-filters";

interface DeliveryListProps {
  filters: DeliveryFilters;
  deliveries: ReturnType<typeof useDeliveries>;
  empty: ReactNode;
  children: (rows: Delivery[]) => ReactNode;
}

/** What stands around a table of deliveries: its filters, states, pages and drawer. */
export function DeliveryList({ filters, deliveries, empty, children }: DeliveryListProps): ReactNode {
  const { pager, active, change } = filters;
  return (
    <>
      <DeliveryFilterBar filters={filters} />
      <ListStates
        query={deliveries}
        empty={empty}
        onClearFilters={active || pager.page > 1 ? () => change(null) : undefined}
      >
        {children}
      </ListStates>
      <Pagination pager={pager} nextCursor={deliveries.data?.nextCursor} />
      <DeliveryDrawer />
    </>
  );
}
