"use client";

import { History } from "lucide-react";
import type { ReactNode } from "react";
import { ReplayProgressList } from "@/components/replays/replay-progress";
import { useTenant } from "@/components/shell/tenant-context";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { Table } from "@/components/ui/table";
import { historyColumns } from "./delivery-columns";
import { DeliveryList } from "./delivery-list";
import { useDeliveries } from "./use-deliveries";
import { useDeliveryFilters } from "./use-delivery-filters";

/** As the navigation has it. */
export function useHistoryTitle(): string {
  return useTenant().isPortal ? "History" : "Execution history";
}

export function HistoryScreen(): ReactNode {
  return (
    <>
      <PageHeader title={useHistoryTitle()} description="Every delivery, with each request and response." />
      <HistoryList />
    </>
  );
}

export function HistoryList({ webhookId }: { webhookId?: string }): ReactNode {
  const { href, can, isPortal } = useTenant();
  const filters = useDeliveryFilters({ webhookId });
  const deliveries = useDeliveries({ ...filters.filter, cursor: filters.pager.cursor });
  const start = !webhookId && can("publish") && (
    <ButtonLink href={href(isPortal ? "/events" : "")}>Send a first event</ButtonLink>
  );
  const empty = (
    <EmptyState icon={History} title="No deliveries yet" action={start}>
      When an event is published that {webhookId ? "this" : "a"} webhook subscribes to, its delivery appears here.
    </EmptyState>
  );
  return (
    <>
      <ReplayProgressList kind="BACKFILL" />
      <DeliveryList filters={filters} deliveries={deliveries} empty={empty}>
        {(rows) => (
          <>
            {filters.filter.failedWith && (
              <p className="mb-3 text-sm text-muted">
                Each of these failed with {filters.filter.failedWith} at least once, whatever its last result.
              </p>
            )}
            <Table label="Deliveries" columns={historyColumns(!webhookId)} rows={rows} />
          </>
        )}
      </DeliveryList>
    </>
  );
}
