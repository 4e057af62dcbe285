"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCapped } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Pagination, usePager } from "@/components/ui/pagination";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";
import { HEALTH_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { explainError } from "@/lib/wire/delivery-errors";

type Webhook = Schemas["PlatformWebhook"];

const STATUSES = { ENABLED: "Enabled", PAUSED: "Paused", DISABLED: "Disabled" };
const FIGURE = { align: "right", muted: true } as const;

export const FAILING_COLUMNS: Column<Webhook>[] = [
  {
    header: "Webhook",
    grow: true,
    cell: ({ id, code, tenant }) => (
      <Link href={`/t/${tenant.slug}/webhooks/${id}`} className={ROW_LINK}>
        <TwoLines below={code}>{tenant.name}</TwoLines>
      </Link>
    ),
  },
  {
    header: "Last error",
    from: "md",
    grow: true,
    cell: ({ health: { lastError } }) =>
      lastError && <TwoLines below={explainError(lastError).cause}>{lastError}</TwoLines>,
  },
  { header: "Status", from: "sm", muted: true, cell: ({ status }) => STATUSES[status] },
  { header: "Waiting", from: "xl", ...FIGURE, cell: ({ health }) => formatCapped(health.waiting, HEALTH_COUNT_CAP) },
  {
    header: "Dead letters",
    from: "xl",
    ...FIGURE,
    cell: ({ health }) => formatCapped(health.deadLetters, HEALTH_COUNT_CAP),
  },
  {
    header: "First failed",
    ...FIGURE,
    cell: ({ health }) => health.failingSince && <RelativeTime time={health.failingSince} />,
  },
];

export function useFailingWebhooks(page: {
  limit?: number;
  cursor?: string;
}): UseQueryResult<{ data: Webhook[]; nextCursor: string | null }> {
  const query = { ...page, health: "failing" } as const;
  return useTenantQuery(
    ["platform-webhooks", query],
    (api) => dataOf(api.GET("/platform/webhooks", { params: { query } })),
    { keepPrevious: true },
  );
}

export function FailingWebhooksTab(): ReactNode {
  const pager = usePager();
  const page = useFailingWebhooks({ cursor: pager.cursor });
  return (
    <Section
      title="Failing webhooks"
      description="In any tenant, those whose last attempt failed. The latest come first."
    >
      <div>
        <ListStates
          query={page}
          empty={
            <EmptyState icon={CircleCheck} title={pager.page > 1 ? "No more are failing" : "No webhook is failing"}>
              One is listed here from its first failed attempt until it takes a delivery again.
            </EmptyState>
          }
        >
          {(rows) => <Table label="Failing webhooks" columns={FAILING_COLUMNS} rows={rows} />}
        </ListStates>
        <Pagination pager={pager} nextCursor={page.data?.nextCursor} />
      </div>
    </Section>
  );
}
