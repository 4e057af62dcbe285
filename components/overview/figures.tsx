"use client";

import Link from "next/link";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Section } from "@/components/ui/card";
import { cn } from "@/components/ui/class-names";
import { formatCapped, formatCount, formatMilliseconds, plural } from "@/components/ui/format";
import { QueryStates } from "@/components/ui/query-states";
import { Segmented } from "@/components/ui/segmented";
import { Skeleton } from "@/components/ui/skeleton";
import { FailingWebhooks } from "./failing-webhooks";

/** The API stops counting the backlog and the dead letters here. */
const COUNT_CAP = 10_000;

const PERIODS = [
  { value: "24h", label: "24 hours" },
  { value: "7d", label: "7 days" },
  { value: "30d", label: "30 days" },
] as const;
const PERIOD = parseAsStringLiteral(PERIODS.map(({ value }) => value)).withDefault("24h");

export function Figures(): ReactNode {
  const [period, setPeriod] = useQueryState("period", PERIOD);
  const stats = useTenantQuery(
    ["stats", period],
    (api) => dataOf(api.GET("/stats", { params: { query: { period } } })),
    { live: true, keepPrevious: true },
  );
  return (
    <>
      <Section
        title="Activity"
        actions={
          <Segmented label="Period" value={period} options={PERIODS} onChange={(next) => void setPeriod(next)} />
        }
      >
        <QueryStates query={stats} loading={<Skeleton className="h-28 rounded-lg" />}>
          {(data) => <Tiles stats={data} />}
        </QueryStates>
      </Section>
      {stats.data && <FailingWebhooks webhooks={stats.data.failingWebhooks} />}
    </>
  );
}

function Tiles({ stats: { totals, successRate, waiting, deadLetters } }: { stats: Schemas["Stats"] }): ReactNode {
  const { href } = useTenant();
  const { delivered, failedAttempts, averageDurationMs, maxDurationMs } = totals;
  // Rounded down, so that 100% means that nothing failed.
  const rate = successRate === null ? "–" : `${Math.floor(successRate * 1000) / 10}%`;
  return (
    <div className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-5">
      <Tile label="Delivered" value={formatCount(delivered)} className="max-md:col-span-2">
        in {plural(delivered + failedAttempts, "attempt")}
      </Tile>
      <Tile label="Success rate" value={rate}>
        {plural(failedAttempts, "attempt")} failed
      </Tile>
      <Tile label="Average latency" value={averageDurationMs === null ? "–" : formatMilliseconds(averageDurationMs)}>
        {maxDurationMs === null ? "No requests" : `${formatMilliseconds(maxDurationMs)} at worst`}
      </Tile>
      <Tile label="Waiting now" value={formatCapped(waiting, COUNT_CAP)}>
        Pending or retrying
      </Tile>
      <Tile label="Dead letters now" value={formatCapped(deadLetters, COUNT_CAP)}>
        {deadLetters > 0 ? (
          <Link href={href("/dead-letters")} className="link">
            Review and replay
          </Link>
        ) : (
          "Nothing to replay"
        )}
      </Tile>
    </div>
  );
}

function Tile({
  label,
  value,
  className,
  children,
}: {
  label: string;
  value: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={label} className={cn("bg-surface p-4", className)}>
      <p className="text-sm text-muted">{label}</p>
      <p className="my-1 text-2xl font-semibold tracking-tight tabular-nums">{value}</p>
      <p className="text-xs text-muted">{children}</p>
    </div>
  );
}
