"use client";

import { BookOpen, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { EventsHeader } from "@/components/events/events-header";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { useOpenRow } from "@/components/ui/open-row";
import { Table } from "@/components/ui/table";
import { NewEventTypeDialog } from "./event-type-dialog";
import { EventTypeDrawer } from "./event-type-drawer";
import { EventTypeList, OPEN_TYPE, TYPE_COLUMNS } from "./event-type-list";
import { OWN_EVENT_TYPES } from "./own-event-types";
import { useEventTypes } from "./use-event-types";

export function CatalogueScreen(): ReactNode {
  const { can } = useTenant();
  const [openName, open] = useOpenRow(OPEN_TYPE);
  const [adding, setAdding] = useState(false);
  const types = useEventTypes();

  const wanted = openName?.toLowerCase();
  const opened = [...OWN_EVENT_TYPES, ...(types.data?.data ?? [])].find(({ name }) => name.toLowerCase() === wanted);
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
      <EventTypeList types={types} empty={empty} />
      <Section
        title="Built-in events"
        description="For your alerts. A webhook gets them only if it names them: * doesn't include them."
        className="mt-8"
      >
        <Table label="Built-in events" columns={TYPE_COLUMNS} rows={OWN_EVENT_TYPES} />
      </Section>
      {opened && <EventTypeDrawer type={opened} onClose={() => open(null)} />}
      {adding && <NewEventTypeDialog onClose={() => setAdding(false)} />}
    </>
  );
}
