"use client";

import { Send, Zap } from "lucide-react";
import { parseAsString } from "nuqs";
import { useState, type ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterBar, useFilters } from "@/components/ui/filter-bar";
import { Link } from "@/components/ui/link";
import { Pagination } from "@/components/ui/pagination";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchInput } from "@/components/ui/search-input";
import { ROW_LINK, Table, type Column } from "@/components/ui/table";
import { EventsHeader } from "./events-header";
import { PublishButton } from "./publish-button";
import { PublishDialog } from "./publish-dialog";

type EventSummary = Schemas["EventSummary"];

const COLUMNS: Column<EventSummary>[] = [
  { header: "Type", grow: true, cell: (event) => <EventLink event={event} /> },
  { header: "Id", from: "sm", muted: true, cell: ({ id }) => <code className="text-xs">{id}</code> },
  {
    header: "Idempotency key",
    from: "md",
    grow: true,
    muted: true,
    cell: ({ idempotencyKey }) => (idempotencyKey ? <code className="text-xs">{idempotencyKey}</code> : "–"),
  },
  { header: "Published", align: "right", muted: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
];

function EventLink({ event }: { event: EventSummary }): ReactNode {
  const { href } = useTenant();
  return (
    <Link href={href(`/events/${event.id}`)} className={ROW_LINK}>
      <span className="font-medium">{event.type}</span>
    </Link>
  );
}

export function EventsScreen(): ReactNode {
  const { can } = useTenant();
  // Not in the empty state, which goes as soon as anybody publishes.
  const [publishing, setPublishing] = useState(false);
  const filters = useFilters({ type: parseAsString, idempotencyKey: parseAsString });
  const { values, change, active, pager } = filters;
  const query = {
    type: values.type || undefined,
    idempotencyKey: values.idempotencyKey || undefined,
    from: values.from?.toISOString(),
    to: values.to?.toISOString(),
    cursor: pager.cursor,
  };
  const events = useTenantQuery(["events", query], (api) => dataOf(api.GET("/events", { params: { query } })), {
    live: true,
    keepPrevious: true,
  });
  const publishFirst = can("publish") && (
    <Button icon={Send} onClick={() => setPublishing(true)}>
      Publish a first event
    </Button>
  );
  const empty = (
    <EmptyState icon={Zap} title="No events yet" action={publishFirst}>
      Every event that is published appears here, whether or not a webhook subscribes to it.
    </EmptyState>
  );
  return (
    <>
      <EventsHeader actions={<PublishButton variant="primary">Publish an event</PublishButton>} />
      <FilterBar filters={filters}>
        <SearchInput
          label="Event type"
          value={values.type ?? ""}
          onChange={(type) => change({ type: type || null })}
          className="sm:w-52"
        />
        <SearchInput
          label="Idempotency key"
          value={values.idempotencyKey ?? ""}
          onChange={(key) => change({ idempotencyKey: key || null })}
          className="sm:w-52"
        />
      </FilterBar>
      <ListStates
        query={events}
        empty={empty}
        onClearFilters={active || pager.page > 1 ? () => change(null) : undefined}
      >
        {(rows) => <Table label="Events" columns={COLUMNS} rows={rows} />}
      </ListStates>
      <Pagination pager={pager} nextCursor={events.data?.nextCursor} />
      {publishing && <PublishDialog onClose={() => setPublishing(false)} />}
    </>
  );
}
