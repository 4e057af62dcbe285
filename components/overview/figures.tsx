"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { Section } from "@/components/ui/card";
import { QueryStates } from "@/components/ui/query-states";
import { Segmented } from "@/components/ui/segmented";
import { Skeleton } from "@/components/ui/skeleton";
import { Charts } from "./charts";
import { FailingWebhooks } from "./failing-webhooks";
import { Rankings } from "./rankings";
import { RotationsDue } from "./rotations-due";
import { Tiles } from "./tiles";

const PERIODS = [
  { value: "24h", label: "24 hours" },
  { value: "7d", label: "7 days" },
  { value: "30d", label: "30 days" },
] as const;
const PERIOD = parseAsStringLiteral(PERIODS.map(({ value }) => value)).withDefault("24h");

function viewersTimeZone(): string | undefined {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // What a browser says when it can't name the system's zone.
  return timeZone === "Etc/Unknown" ? undefined : timeZone;
}

export function Figures(): ReactNode {
  const [period, setPeriod] = useQueryState("period", PERIOD);
  const stats = useTenantQuery(
    ["stats", period],
    (api) => dataOf(api.GET("/stats", { params: { query: { period, timeZone: viewersTimeZone() } } })),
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
        <QueryStates query={stats} loading={<Skeleton className="h-120 rounded-lg" />}>
          {(data) => (
            <>
              <Tiles stats={data} />
              <Charts stats={data} />
            </>
          )}
        </QueryStates>
      </Section>
      <div className="grid grid-cols-1 gap-x-3 gap-y-8 empty:hidden xl:auto-cols-fr xl:grid-flow-col xl:grid-cols-none [&_tr]:[--grow-share:100%]">
        {stats.data && <FailingWebhooks webhooks={stats.data.failingWebhooks} />}
        <RotationsDue />
      </div>
      {stats.data && stats.data.byEventType.length > 0 && <Rankings stats={stats.data} />}
    </>
  );
}
