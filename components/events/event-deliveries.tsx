import type { ReactNode } from "react";
import { NextRetry, webhookNameOf } from "@/components/deliveries/delivery-columns";
import { DeliveryDrawer } from "@/components/deliveries/delivery-drawer";
import { DeliveryStatus, Outcome, SkipReason } from "@/components/deliveries/delivery-status";
import { useDeliveries, type Delivery } from "@/components/deliveries/use-deliveries";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/card";
import { formatShortTime } from "@/components/ui/format";
import { OpenRowLink } from "@/components/ui/open-row";
import { Pagination, usePager } from "@/components/ui/pagination";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, type Column } from "@/components/ui/table";

const COLUMNS: Column<Delivery>[] = [
  { header: "Status", cell: ({ status }) => <DeliveryStatus status={status} /> },
  {
    header: "Webhook",
    grow: true,
    cell: (row) => (
      <>
        <OpenRowLink parameter="delivery" id={row.id}>
          <span className="font-medium">{webhookNameOf(row)}</span>
        </OpenRowLink>
        <SkipReason delivery={row} />
        {row.deliveredAt && (
          <span className="block truncate text-xs text-muted">Delivered {formatShortTime(row.deliveredAt)}</span>
        )}
      </>
    ),
  },
  {
    header: "Last result",
    from: "sm",
    cell: (row) => <Outcome statusCode={row.lastStatusCode} error={row.lastError} />,
  },
  { header: "Attempts", from: "md", align: "right", muted: true, cell: ({ attempts }) => attempts },
  { header: "Next try", from: "sm", align: "right", muted: true, cell: (row) => <NextRetry delivery={row} /> },
  {
    header: "Last attempt",
    from: "md",
    align: "right",
    muted: true,
    cell: ({ lastAttemptAt }) => (lastAttemptAt ? <RelativeTime time={lastAttemptAt} /> : "–"),
  },
];

export function EventDeliveries({ eventId }: { eventId: string }): ReactNode {
  const pager = usePager();
  const deliveries = useDeliveries({ eventId, cursor: pager.cursor });
  const none = (
    <Callout title="No webhook got this event.">
      An event goes to the webhooks that subscribe to its type when it is published.
    </Callout>
  );
  return (
    <Section title="Deliveries">
      <div>
        <ListStates query={deliveries} empty={none}>
          {(rows) => <Table label="Deliveries" columns={COLUMNS} rows={rows} />}
        </ListStates>
        <Pagination pager={pager} nextCursor={deliveries.data?.nextCursor} />
      </div>
      <DeliveryDrawer />
    </Section>
  );
}
