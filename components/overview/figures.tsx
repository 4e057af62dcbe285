"use client";

import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Section } from "@/components/ui/card";
import { QueryStates } from "@/components/ui/query-states";
import { Skeleton } from "@/components/ui/skeleton";
import { Charts } from "./charts";
import { FailingWebhooks } from "./failing-webhooks";
import { Rankings } from "./rankings";
import { RotationsDue } from "./rotations-due";
import { Tiles } from "./tiles";
import { usePeriod } from "./use-period";

export function Figures(): ReactNode {
  const { href } = useTenant();
  const { query, picker } = usePeriod();
  const stats = useTenantQuery(["stats", query], (api) => dataOf(api.GET("/stats", { params: { query } })), {
    live: true,
    keepPrevious: true,
  });
  return (
    <>
      <Section title="Activity" actions={picker}>
        <QueryStates query={stats} loading={<Skeleton className="h-120 rounded-lg" />}>
          {(data) => (
            <>
              <Tiles stats={data} deadLettersHref={href("/dead-letters")} />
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
