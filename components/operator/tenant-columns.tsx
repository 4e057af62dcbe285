import { CircleCheck, CircleDashed, CirclePause, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "@/components/api/client";
import { formatRate } from "@/components/overview/series";
import { Avatar } from "@/components/shell/avatar";
import { Badge } from "@/components/ui/badge";
import { formatCapped, formatCount } from "@/components/ui/format";
import { OpenRowLink } from "@/components/ui/open-row";
import { RelativeTime } from "@/components/ui/relative-time";
import { TwoLines, type Column } from "@/components/ui/table";
import { STATS_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";

type Summary = Schemas["TenantSummary"];

const STATES = {
  healthy: { label: "Healthy", tone: "success", icon: CircleCheck },
  failing: { label: "Failing", tone: "danger", icon: TriangleAlert },
  idle: { label: "Idle", tone: "neutral", icon: CircleDashed },
  SUSPENDED: { label: "Suspended", tone: "warning", icon: CirclePause },
} as const;

export function TenantHealth({ tenant: { status, health } }: { tenant: Summary }): ReactNode {
  const state = status === "ACTIVE" ? health.state : status;
  const { label, ...look } = STATES[state];
  const share = `${formatCount(health.failingWebhooks)} of ${formatCount(health.webhooks)} failing`;
  return <Badge {...look}>{state === "failing" ? share : label}</Badge>;
}

export function TenantName({ tenant: { name, slug, externalId } }: { tenant: Schemas["TenantReference"] }): ReactNode {
  return <TwoLines below={[slug, externalId].filter(Boolean).join(" · ")}>{name}</TwoLines>;
}

export function attemptsOf({ volume }: Summary): number {
  return volume.delivered + volume.failedAttempts;
}

export function successRateOf(tenant: Summary): string {
  return formatRate(attemptsOf(tenant) > 0 ? tenant.volume.delivered / attemptsOf(tenant) : null);
}

const FIGURE = { align: "right", muted: true } as const;

/** A row opens the tenant's drawer. */
export const TENANT_COLUMNS: Column<Summary>[] = [
  {
    header: "Tenant",
    grow: true,
    cell: (tenant) => (
      <OpenRowLink parameter="tenant" id={tenant.id}>
        <span className="flex items-center gap-3">
          <Avatar name={tenant.name} />
          <span className="min-w-0">
            <TenantName tenant={tenant} />
          </span>
        </span>
      </OpenRowLink>
    ),
  },
  { header: "Health", cell: (tenant) => <TenantHealth tenant={tenant} /> },
  { header: "Attempts, 24 h", from: "sm", ...FIGURE, cell: (tenant) => formatCount(attemptsOf(tenant)) },
  { header: "Success rate", from: "md", ...FIGURE, cell: successRateOf },
  { header: "Waiting", from: "xl", ...FIGURE, cell: ({ health }) => formatCapped(health.waiting, STATS_COUNT_CAP) },
  {
    header: "Dead letters",
    from: "sm",
    ...FIGURE,
    cell: ({ health: { deadLetters } }) => (
      <span className={deadLetters > 0 ? "font-medium text-danger" : undefined}>
        {formatCapped(deadLetters, STATS_COUNT_CAP)}
      </span>
    ),
  },
  { header: "Created", from: "xl", ...FIGURE, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
];
