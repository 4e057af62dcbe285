"use client";

import { CircleCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { BulkReplayDialog, type BulkReplay } from "@/components/replays/bulk-replay-dialog";
import { ReplayProgressList } from "@/components/replays/replay-progress";
import { useTenant } from "@/components/shell/tenant-context";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { useRowSelection } from "@/components/ui/row-selection";
import { Table } from "@/components/ui/table";
import { DeadLetterTable } from "./dead-letter-table";
import { deadLetterColumns } from "./delivery-columns";
import { DeliveryList } from "./delivery-list";
import { useDeliveries } from "./use-deliveries";
import { useDeliveryFilters } from "./use-delivery-filters";

export function DeadLettersScreen(): ReactNode {
  return (
    <>
      <PageHeader
        title="Dead letters"
        description="Deliveries that were given up. Repair the receiver, then replay them."
      />
      <DeadLetterList />
    </>
  );
}

export function DeadLetterList({ webhookId }: { webhookId?: string }): ReactNode {
  const { can } = useTenant();
  const filters = useDeliveryFilters({ status: ["FAILED"], webhookId });
  const deliveries = useDeliveries({ ...filters.filter, cursor: filters.pager.cursor });
  const selection = useRowSelection(
    deliveries.data?.data.filter((row) => row.webhookStatus !== "DELETED" && !row.dataErasedAt) ?? [],
    JSON.stringify(filters.filter),
    (row) => `${row.eventType} to ${row.webhookCode}`,
  );
  const [replay, setReplay] = useState<BulkReplay>();
  const empty = (
    <EmptyState icon={CircleCheck} title="No dead letters">
      A delivery that runs out of retries waits here for 30 days, ready to be replayed.
    </EmptyState>
  );
  return (
    <>
      <ReplayProgressList kind="REPLAY" />
      <DeliveryList filters={filters} deliveries={deliveries} empty={empty}>
        {(rows) =>
          can("manage") ? (
            <DeadLetterTable rows={rows} filters={filters} selection={selection} onReplay={setReplay} />
          ) : (
            <Table label="Dead letters" columns={deadLetterColumns(!webhookId)} rows={rows} />
          )
        }
      </DeliveryList>
      {replay && <BulkReplayDialog {...replay} onStarted={selection.clear} onClose={() => setReplay(undefined)} />}
    </>
  );
}
