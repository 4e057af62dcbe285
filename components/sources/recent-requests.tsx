"use client";

import { ArrowDownToLine, CircleCheck, CircleX, CopyCheck } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount, plural } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { Segmented } from "@/components/ui/segmented";
import { Table, type Column } from "@/components/ui/table";
import { REQUESTS_KEPT } from "@/lib/publishing/sources/request-outcomes";

type SourceRequest = Schemas["SourceRequest"];

const FILTERS = [
  { value: "all", label: "All" },
  { value: "accepted", label: "Accepted" },
  { value: "refused", label: "Refused" },
] as const;

const COLUMNS: Column<SourceRequest>[] = [
  { header: "Result", cell: (request) => <Result request={request} /> },
  { header: "Detail", grow: true, cell: (request) => <Detail request={request} /> },
  { header: "From", from: "md", muted: true, cell: ({ address }) => <code className="text-xs">{address}</code> },
  {
    header: "Answer",
    from: "sm",
    muted: true,
    cell: ({ statusCode }) => <code className="text-xs">{statusCode}</code>,
  },
  {
    header: "Received",
    from: "sm",
    align: "right",
    muted: true,
    cell: ({ receivedAt }) => <RelativeTime time={receivedAt} />,
  },
];

export function RecentRequests({ sourceId }: { sourceId: string }): ReactNode {
  const [show, setShow] = useQueryState(
    "show",
    parseAsStringLiteral(FILTERS.map(({ value }) => value)).withDefault("all"),
  );
  const query = { limit: 2 * REQUESTS_KEPT, accepted: show === "all" ? undefined : String(show === "accepted") };
  const requests = useTenantQuery(
    ["source-requests", sourceId, show],
    (api) => dataOf(api.GET("/sources/{id}/requests", { params: { path: { id: sourceId }, query } })),
    { live: true, keepPrevious: true },
  );
  return (
    <Section
      title="Recent requests"
      description={`The last ${REQUESTS_KEPT} accepted and the last ${REQUESTS_KEPT} refused.`}
      actions={<Segmented label="Show" value={show} options={FILTERS} onChange={(next) => void setShow(next)} />}
    >
      <ListStates
        query={requests}
        onClearFilters={show === "all" ? undefined : () => void setShow(null)}
        empty={
          <EmptyState icon={ArrowDownToLine} title="Waiting for a request">
            Follow the set-up steps. Each request appears here, with its events or the reason why it was refused.
          </EmptyState>
        }
      >
        {(rows) => <Table label="Recent requests" columns={COLUMNS} rows={rows} />}
      </ListStates>
    </Section>
  );
}

function Result({ request: { accepted, outcome, count } }: { request: SourceRequest }): ReactNode {
  if (outcome === "duplicate") return <Badge icon={CopyCheck}>Duplicate</Badge>;
  return (
    <Badge tone={accepted ? "success" : "danger"} icon={accepted ? CircleCheck : CircleX}>
      {accepted ? "Accepted" : "Refused"}
      {count > 1 && ` × ${formatCount(count)}`}
    </Badge>
  );
}

function Detail({ request }: { request: SourceRequest }): ReactNode {
  const { href } = useTenant();
  const { eventIds, eventCount, duplicateCount, explanation, receivedAt } = request;
  return (
    <div className="flex flex-wrap items-baseline gap-x-3 gap-y-0.5 wrap-anywhere whitespace-normal">
      {eventCount === 0 && explanation}
      {eventIds.map((id) => (
        <Link key={id} href={href(`/events/${id}`)} className="link truncate py-0.5 font-mono text-xs leading-5">
          {id}
        </Link>
      ))}
      {eventCount > eventIds.length && (
        <span className="text-xs text-muted">and {formatCount(eventCount - eventIds.length)} more</span>
      )}
      {eventCount > 0 && duplicateCount > 0 && (
        <span className="text-xs text-muted">{plural(duplicateCount, "duplicate")} dropped</span>
      )}
      <span className="basis-full text-xs text-muted sm:hidden">
        <RelativeTime time={receivedAt} />
      </span>
    </div>
  );
}
