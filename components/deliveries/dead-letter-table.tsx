"use client";

import { ListRestart, RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import type { BulkReplay } from "@/components/replays/bulk-replay-dialog";
import { Button } from "@/components/ui/button";
import { formatExactTime } from "@/components/ui/format";
import type { RowSelection } from "@/components/ui/row-selection";
import { Table, type Column } from "@/components/ui/table";
import { deadLetterColumns } from "./delivery-columns";
import { DeliveryMenu } from "./delivery-menu";
import { ReplayButton } from "./replay-button";
import type { Delivery } from "./use-deliveries";
import type { DeliveryFilters } from "./use-delivery-filters";

interface DeadLetterTableProps {
  rows: Delivery[];
  filters: DeliveryFilters;
  selection: RowSelection<Delivery>;
  onReplay: (replay: BulkReplay) => void;
}

/** A ticked row that has left the screen is on another page, unless somebody has replayed it. */
function useCountElsewhere({ ids }: RowSelection<Delivery>, rows: Delivery[]): number {
  const deliveryIds = ids.filter((id) => !rows.some((row) => row.id === id));
  const { data } = useTenantQuery(
    ["still-dead", deliveryIds],
    (api) => dataOf(api.POST("/replays/preview", { body: { deliveryIds } })),
    { live: true, enabled: deliveryIds.length > 0 },
  );
  return data ? data.count : deliveryIds.length;
}

/** Dead letters with every way to replay them: one, a selection, all since a row, or all that match. */
export function DeadLetterTable({ rows, filters, selection, onReplay }: DeadLetterTableProps): ReactNode {
  const { active, fixed } = filters;
  // A replay can't match text, and without it would reach beyond what the list shows.
  const { q, ...filter } = filters.filter;
  const deliveryIds = selection.ids;
  const elsewhere = useCountElsewhere(selection, rows);
  const count = selection.selected.length + elsewhere;
  const every = `Every dead letter ${fixed.webhookId ? "of this webhook" : "in this tenant"}${active ? " that matches the filters" : ""}`;
  const selected = {
    title: "Replay the selected dead letters?",
    scope: "Only the rows that you ticked, on whichever page they are now.",
    filter: { deliveryIds },
  };
  const matching = { title: "Replay all that match?", scope: `${every}, on every page.`, filter };
  const since = ({ createdAt }: Delivery): BulkReplay => ({
    title: "Replay everything since this row?",
    scope: `${every}, created at or after ${formatExactTime(createdAt)}.`,
    filter: { ...filter, from: createdAt },
  });
  const actions: Column<Delivery> = {
    header: "Actions",
    actions: true,
    cell: (row) => (
      <div className="flex items-center gap-1">
        <ReplayButton delivery={row} size="sm" className="max-sm:hidden" />
        <DeliveryMenu delivery={row} onReplaySince={q ? undefined : () => onReplay(since(row))} />
      </div>
    ),
  };
  const isAnySelected = count > 0;
  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-2">
        <Button
          variant={isAnySelected ? "primary" : "secondary"}
          icon={RotateCcw}
          disabled={!isAnySelected}
          onClick={() => onReplay(selected)}
        >
          Replay selected
        </Button>
        {!q && (
          <Button icon={ListRestart} onClick={() => onReplay(matching)}>
            Replay all that match
          </Button>
        )}
        <span aria-live="polite" className="text-sm text-muted">
          {isAnySelected ? `${count} selected` : q && "While searching for text, tick the rows to replay."}
          {elsewhere > 0 && `, ${elsewhere} of them on another page`}
        </span>
        {isAnySelected && (
          <Button variant="ghost" onClick={selection.clear}>
            Clear selection
          </Button>
        )}
      </div>
      <Table
        label="Dead letters"
        columns={[...deadLetterColumns(!fixed.webhookId), actions]}
        rows={rows}
        selection={selection}
      />
    </>
  );
}
