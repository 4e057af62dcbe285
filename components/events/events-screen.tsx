"use client";

import { Send, Zap } from "lucide-react";
import { parseAsString } from "nuqs";
import { useState, type ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { SearchedList, SearchInputs, searchOptions } from "@/components/deliveries/searched-list";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterBar, useFilters } from "@/components/ui/filter-bar";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchInput } from "@/components/ui/search-input";
import { ROW_LINK, Table, type Column } from "@/components/ui/table";
import { EventsHeader } from "./events-header";
import { PublishButton } from "./publish-button";
import { PublishDialog } from "./publish-dialog";

type EventSummary = Schemas["EventSummary"];

const COLUMNS: Column<EventSummary>[] = [
  { header: "Type", grow: true, cell: (event) => <EventLink event={event} /> },
  {
    header: "Tags",
    from: "sm",
    grow: true,
    muted: true,
    cell: ({ tags }) => (tags.length > 0 ? <code className="text-xs">{tags.join(", ")}</code> : "–"),
  },
  { header: "Id", from: "xl", muted: true, cell: ({ id }) => <code className="text-xs">{id}</code> },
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
  const filters = useFilters({
    type: parseAsString,
    idempotencyKey: parseAsString,
    tag: parseAsString,
    q: parseAsString,
  });
  const { values, change, pager } = filters;
  const query = {
    type: values.type || undefined,
    idempotencyKey: values.idempotencyKey || undefined,
    tag: values.tag || undefined,
    q: values.q || undefined,
    from: values.from?.toISOString(),
    to: values.to?.toISOString(),
    cursor: pager.cursor,
  };
  const events = useTenantQuery(
    ["events", query],
    (api) => dataOf(api.GET("/events", { params: { query } })),
    searchOptions(query.q),
  );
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
      <FilterBar filters={filters} isLive={!values.q}>
        <SearchInputs filters={filters} />
        <SearchInput
          label="Event type"
          value={values.type ?? ""}
          onChange={(type) => change({ type: type || null })}
          className="sm:w-44"
        />
        <SearchInput
          label="Idempotency key"
          value={values.idempotencyKey ?? ""}
          onChange={(key) => change({ idempotencyKey: key || null })}
          className="sm:w-44"
        />
      </FilterBar>
      <SearchedList query={events} filters={filters} empty={empty}>
        {(rows) => <Table label="Events" columns={COLUMNS} rows={rows} />}
      </SearchedList>
      {publishing && <PublishDialog onClose={() => setPublishing(false)} />}
    </>
  );
}
