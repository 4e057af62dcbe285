"use client";

import { BookOpen, Braces, Plus } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import { EventsHeader } from "@/components/events/events-header";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { OpenRowLink, useOpenRow } from "@/components/ui/open-row";
import { ListStates } from "@/components/ui/query-states";
import { SearchInput } from "@/components/ui/search-input";
import { Table, type Column } from "@/components/ui/table";
import { NewEventTypeDialog } from "./event-type-dialog";
import { EventTypeDrawer } from "./event-type-drawer";
import { isReserved, OWN_EVENT_TYPES } from "./own-event-types";
import { useEventTypes, type EventType } from "./use-event-types";

const COLUMNS: Column<EventType>[] = [
  {
    header: "Type",
    grow: true,
    cell: ({ name, description }) => (
      <>
        <OpenRowLink parameter="type" id={name}>
          <span className="font-medium">{name}</span>
        </OpenRowLink>
        <span className="block truncate text-xs text-muted">{description || "Not described yet"}</span>
      </>
    ),
  },
  {
    header: "Example",
    align: "right",
    muted: true,
    cell: ({ example }) => (example ? <Badge icon={Braces}>JSON</Badge> : "–"),
  },
];

export function CatalogueScreen(): ReactNode {
  const { can } = useTenant();
  const [search, setSearch] = useQueryState("search", { defaultValue: "" });
  const [openName, open] = useOpenRow("type");
  const [adding, setAdding] = useState(false);
  const types = useEventTypes();

  const tenantTypes = types.data?.data.filter(({ name }) => !isReserved(name)) ?? [];
  const wanted = search.toLowerCase();
  const matches = tenantTypes.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(wanted),
  );
  const opened = [...OWN_EVENT_TYPES, ...tenantTypes].find(({ name }) => name === openName);
  const add = can("manage") && can("staff") && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New event type
    </Button>
  );
  const empty = (
    <EmptyState icon={BookOpen} title="No event types yet">
      A type is listed with its first event. {add && "You can also describe one ahead of time."}
    </EmptyState>
  );
  return (
    <>
      <EventsHeader actions={add} />
      <SearchInput
        label="Search types"
        value={search}
        onChange={(text) => void setSearch(text)}
        className="mb-3 sm:w-64"
      />
      <ListStates
        query={types.data ? { ...types, data: { data: matches } } : types}
        empty={empty}
        onClearFilters={search ? () => void setSearch(null) : undefined}
      >
        {(rows) => <Table label="Event types" columns={COLUMNS} rows={rows} />}
      </ListStates>
      <Section
        title="Hookwright's own events"
        description="For your alerts. A webhook gets them only if it names them: * doesn't include them."
        className="mt-8"
      >
        <Table label="Hookwright's own events" columns={COLUMNS} rows={OWN_EVENT_TYPES} />
      </Section>
      {opened && <EventTypeDrawer type={opened} onClose={() => open(null)} />}
      {adding && <NewEventTypeDialog onClose={() => setAdding(false)} />}
    </>
  );
}
