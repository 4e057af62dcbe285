"use client";

import { ArrowDownToLine, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { allPages } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";
import { PROVIDERS, type Source } from "./providers";
import { NewSourceDialog } from "./source-dialogs";
import { lastRequestAt, SourceState } from "./source-state";

const COLUMNS: Column<Source>[] = [
  { header: "Name", grow: true, cell: (source) => <SourceLink source={source} /> },
  {
    header: "Provider",
    from: "sm",
    cell: ({ adapter }) => <Badge icon={PROVIDERS[adapter].icon}>{PROVIDERS[adapter].label}</Badge>,
  },
  { header: "State", cell: (source) => <SourceState source={source} /> },
  {
    header: "Last request",
    from: "md",
    align: "right",
    muted: true,
    cell(source) {
      const time = lastRequestAt(source);
      return time ? <RelativeTime time={time} /> : "Never";
    },
  },
];

export function SourcesScreen(): ReactNode {
  const { can } = useTenant();
  const sources = useTenantQuery(
    ["sources"],
    (api) => allPages((query) => api.GET("/sources", { params: { query } })),
    { live: true },
  );
  const [adding, setAdding] = useState(false);
  const add = can("manage") && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New source
    </Button>
  );
  return (
    <>
      <PageHeader
        title="Sources"
        description="Webhooks that come in: verified, then published as events."
        actions={add}
      />
      <ListStates
        query={sources}
        empty={
          <EmptyState icon={ArrowDownToLine} title="No sources yet" action={add}>
            Add one to take in webhooks from Twilio, Telnyx, Bandwidth, WhatsApp, Stripe or a plugin of your own.
          </EmptyState>
        }
      >
        {(rows) => <Table label="Sources" columns={COLUMNS} rows={rows} />}
      </ListStates>
      {adding && <NewSourceDialog onClose={() => setAdding(false)} />}
    </>
  );
}

function SourceLink({ source }: { source: Source }): ReactNode {
  const { href } = useTenant();
  return (
    <Link href={href(`/sources/${source.id}`)} className={ROW_LINK}>
      <TwoLines below={source.id}>{source.name}</TwoLines>
    </Link>
  );
}
