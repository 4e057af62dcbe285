"use client";

import type { ReactNode } from "react";
import { DeliveryDrawer } from "./delivery-drawer";
import { DeliveryFilterBar } from "./delivery-filter-bar";
import { SearchedList } from "./searched-list";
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
  return (
    <>
      <DeliveryFilterBar filters={filters} />
      <SearchedList query={deliveries} filters={filters} empty={empty}>
        {children}
      </SearchedList>
      <DeliveryDrawer />
    </>
  );
}
