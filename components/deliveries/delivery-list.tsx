"use client";

import type { ReactNode } from "react";
import { Pagination } from "@/components/ui/pagination";
import { ListStates } from "@/components/ui/query-states";
import { Table, type Column } from "@/components/ui/table";
import { DeliveryDrawer } from "./delivery-drawer";
import { FilterBar } from "./filter-bar";
import { useDeliveries, type Delivery } from "./use-deliveries";
import type { DeliveryFilters } from "./use-delivery-filters";

interface DeliveryListProps {
  label: string;
  filters: DeliveryFilters;
  columns: Column<Delivery>[];
  empty: ReactNode;
}

export function DeliveryList({ label, filters, columns, empty }: DeliveryListProps): ReactNode {
  const { filter, pager, active, change } = filters;
  const deliveries = useDeliveries({ ...filter, cursor: pager.cursor });
  return (
    <>
      <FilterBar filters={filters} />
      <ListStates
        query={deliveries}
        empty={empty}
        onClearFilters={active || pager.page > 1 ? () => change(null) : undefined}
      >
        {(rows) => <Table label={label} columns={columns} rows={rows} />}
      </ListStates>
      <Pagination pager={pager} nextCursor={deliveries.data?.nextCursor} />
      <DeliveryDrawer />
    </>
  );
}
