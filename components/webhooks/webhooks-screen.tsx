"use client";

import { Plus, Webhook as WebhookIcon } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCapped } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination, usePager } from "@/components/ui/pagination";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchInput } from "@/components/ui/search-input";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";
import { HEALTH_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { destinationOf, type Webhook } from "./use-webhooks";
import { WebhookHealth } from "./webhook-health";

const COLUMNS: Column<Webhook>[] = [
  { header: "Webhook", grow: true, cell: (webhook) => <WebhookLink webhook={webhook} /> },
  { header: "Health", cell: (webhook) => <WebhookHealth webhook={webhook} /> },
  { header: "Events", from: "md", cell: ({ events }) => <Subscriptions events={events} /> },
  { header: "Profile", from: "xl", muted: true, cell: ({ profile }) => profile },
  {
    header: "Waiting",
    from: "xl",
    align: "right",
    muted: true,
    cell: ({ health }) => formatCapped(health.waiting, HEALTH_COUNT_CAP),
  },
  {
    header: "Dead letters",
    from: "sm",
    align: "right",
    muted: true,
    cell: ({ health: { deadLetters } }) => (
      <span className={deadLetters > 0 ? "font-medium text-danger" : undefined}>
        {formatCapped(deadLetters, HEALTH_COUNT_CAP)}
      </span>
    ),
  },
  {
    header: "Last delivered",
    from: "sm",
    align: "right",
    muted: true,
    cell: ({ health }) => (health.lastSuccessAt ? <RelativeTime time={health.lastSuccessAt} /> : "Never"),
  },
];

export function WebhooksScreen(): ReactNode {
  const { href, can } = useTenant();
  const [search, setSearch] = useQueryState("search", { defaultValue: "" });
  const pager = usePager();
  const query = { search: search || undefined, cursor: pager.cursor };
  const webhooks = useTenantQuery(["webhooks", query], (api) => dataOf(api.GET("/webhooks", { params: { query } })), {
    live: true,
    keepPrevious: true,
  });
  function find(text: string): void {
    void setSearch(text);
    pager.reset();
  }
  const add = can("manage") && (
    <ButtonLink variant="primary" icon={Plus} href={href("/webhooks/new")}>
      New webhook
    </ButtonLink>
  );
  return (
    <>
      <PageHeader title="Webhooks" description="Where your events go, and how each receiver is doing." actions={add} />
      <SearchInput
        label={`Search by ${can("manage") ? "URL" : "host"}, code or description`}
        value={search}
        onChange={find}
        className="mb-3 sm:max-w-80"
      />
      <ListStates
        query={webhooks}
        onClearFilters={search ? () => find("") : undefined}
        empty={
          <EmptyState icon={WebhookIcon} title="No webhooks yet" action={add}>
            Add the URL of your receiver, or start with a test inbox that needs no server of your own.
          </EmptyState>
        }
      >
        {(rows) => <Table label="Webhooks" columns={COLUMNS} rows={rows} />}
      </ListStates>
      <Pagination pager={pager} nextCursor={webhooks.data?.nextCursor} />
    </>
  );
}

function WebhookLink({ webhook }: { webhook: Webhook }): ReactNode {
  const { href } = useTenant();
  return (
    <Link href={href(`/webhooks/${webhook.id}`)} className={ROW_LINK}>
      <TwoLines below={[webhook.code, webhook.description].filter(Boolean).join(" · ")}>
        {destinationOf(webhook)}
      </TwoLines>
    </Link>
  );
}

function Subscriptions({ events }: { events: string[] }): ReactNode {
  if (events.includes("*")) return <span className="text-muted">All events</span>;
  return (
    <span title={events.join(", ")} className="flex w-max max-w-52 gap-1 *:first:min-w-0 *:first:shrink">
      <Badge code>{events[0]}</Badge>
      {events.length > 1 && <Badge>+{events.length - 1}</Badge>}
    </span>
  );
}
