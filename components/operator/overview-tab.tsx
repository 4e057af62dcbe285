"use client";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { Charts } from "@/components/overview/charts";
import { Tile, Tiles } from "@/components/overview/tiles";
import { usePeriod } from "@/components/overview/use-period";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { QueryStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { Skeleton } from "@/components/ui/skeleton";
import { Table } from "@/components/ui/table";
import { FAILING_COLUMNS, useFailingWebhooks } from "./failing-webhooks-tab";
import { TENANT_COLUMNS } from "./tenant-columns";
import { TenantDrawer } from "./tenant-drawer";

const SHOWN = 5;

export function OverviewTab(): ReactNode {
  const { query, picker } = usePeriod();
  const overview = useTenantQuery(
    ["platform-overview", query],
    (api) => dataOf(api.GET("/platform/overview", { params: { query } })),
    { live: true, keepPrevious: true },
  );
  const summarizedAt = overview.data?.summarizedAt;
  const asOf = summarizedAt ? (
    <>
      Summed up <RelativeTime time={summarizedAt} />.
    </>
  ) : (
    "Waiting to be summed up."
  );
  return (
    <div className="flex flex-col gap-8">
      <Section title="All tenants" description={overview.data && asOf} actions={picker}>
        <QueryStates query={overview} loading={<Skeleton className="h-150 rounded-lg" />}>
          {(data) => (
            <>
              <Totals overview={data} />
              <Tiles stats={data} deadLettersHref="/platform/tenants?sort=deadLetters" />
              <Charts stats={data} />
            </>
          )}
        </QueryStates>
      </Section>
      <LatestFailing />
      <BusiestTenants />
      <TenantDrawer />
    </div>
  );
}

function Totals({ overview }: { overview: Schemas["PlatformOverview"] }): ReactNode {
  const { tenants, suspendedTenants, failingTenants, webhooks, failingWebhooks } = overview;
  const linkIfAny = (count: number, href: string, label: string, none: string): ReactNode =>
    count === 0 ? (
      none
    ) : (
      <Link href={href} className="link">
        {label}
      </Link>
    );
  return (
    <div className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-5">
      <Tile label="Tenants" value={formatCount(tenants)} className="max-md:col-span-2">
        {formatCount(tenants - suspendedTenants)} active
      </Tile>
      <Tile label="Failing tenants" value={formatCount(failingTenants)}>
        {linkIfAny(failingTenants, "/platform/tenants?sort=failing", "See who", "All is well")}
      </Tile>
      <Tile label="Suspended tenants" value={formatCount(suspendedTenants)}>
        {linkIfAny(suspendedTenants, "/platform/tenants?status=SUSPENDED", "See who", "None is held back")}
      </Tile>
      <Tile label="Webhooks" value={formatCount(webhooks)}>
        {formatCount(webhooks - failingWebhooks)} not failing
      </Tile>
      <Tile label="Failing webhooks" value={formatCount(failingWebhooks)}>
        {linkIfAny(failingWebhooks, "/platform/webhooks", "See which", "All is well")}
      </Tile>
    </div>
  );
}

function SeeAll({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <ButtonLink variant="ghost" size="sm" href={href}>
      {children} <ArrowRight />
    </ButtonLink>
  );
}

function LatestFailing(): ReactNode {
  const failing = useFailingWebhooks({ limit: SHOWN });
  if (failing.data?.data.length === 0) return null;
  return (
    <Section title="Latest to fail" actions={<SeeAll href="/platform/webhooks">All that fail</SeeAll>}>
      <QueryStates query={failing}>
        {({ data }) => <Table label="Latest to fail" columns={FAILING_COLUMNS} rows={data} />}
      </QueryStates>
    </Section>
  );
}

function BusiestTenants(): ReactNode {
  const query = { sort: "busiest", limit: SHOWN } as const;
  const busiest = useTenantQuery(["tenant-summaries", query], (api) =>
    dataOf(api.GET("/platform/tenants", { params: { query } })),
  );
  if (busiest.data?.data.length === 0) return null;
  return (
    <Section title="Busiest tenants" actions={<SeeAll href="/platform/tenants?sort=busiest">All tenants</SeeAll>}>
      <QueryStates query={busiest}>
        {({ data }) => <Table label="Busiest tenants" columns={TENANT_COLUMNS} rows={data} />}
      </QueryStates>
    </Section>
  );
}
