"use client";

import { Plus, SearchX } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { Avatar } from "@/components/shell/avatar";
import { useTenant } from "@/components/shell/tenant-context";
import { hasUnlistedTenants, useTenantMatches } from "@/components/shell/use-find-tenant";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Pagination, usePager } from "@/components/ui/pagination";
import { QueryStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchInput } from "@/components/ui/search-input";
import { RowsSkeleton } from "@/components/ui/skeleton";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";
import { NewTenantDialog } from "./new-tenant-dialog";

const COLUMNS: Column<Schemas["Tenant"]>[] = [
  {
    header: "Tenant",
    grow: true,
    cell: ({ name, slug }) => (
      <Link href={`/t/${slug}`} className={`flex items-center gap-3 ${ROW_LINK}`}>
        <Avatar name={name} />
        <span className="min-w-0">
          <TwoLines below={<code>{slug}</code>}>{name}</TwoLines>
        </span>
      </Link>
    ),
  },
  { header: "Brand", from: "md", muted: true, cell: ({ brand }) => brand },
  { header: "Default profile", from: "sm", cell: ({ defaultProfile }) => <Badge>{defaultProfile}</Badge> },
  { header: "Created", muted: true, align: "right", cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
];

export function TenantsTab(): ReactNode {
  const [text, setText] = useQueryState("find", { defaultValue: "" });
  const [adding, setAdding] = useState(false);
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New tenant
    </Button>
  );
  return (
    <Section title="Tenants" description="You act as an owner in each of them." actions={add}>
      <SearchInput label="Name or slug" value={text} onChange={(next) => void setText(next)} className="sm:w-72" />
      {text ? <Matches text={text} onClear={() => void setText("")} /> : <AllTenants />}
      {adding && <NewTenantDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}

function AllTenants(): ReactNode {
  const pager = usePager();
  const query = { cursor: pager.cursor };
  const page = useTenantQuery(["all-tenants", query], (api) => dataOf(api.GET("/tenants", { params: { query } })), {
    keepPrevious: true,
  });
  return (
    <div>
      <QueryStates query={page}>{({ data }) => <Table label="Tenants" columns={COLUMNS} rows={data} />}</QueryStates>
      <Pagination pager={pager} nextCursor={page.data?.nextCursor} />
    </div>
  );
}

function Matches({ text, onClear }: { text: string; onClear: () => void }): ReactNode {
  const { me } = useTenant();
  const { tenants, pending, error } = useTenantMatches(me, text);
  if (pending && tenants.length === 0) return <RowsSkeleton />;
  return (
    <>
      {error && <Callout tone="danger">{error.message}</Callout>}
      {tenants.length > 0 ? (
        <Table label="Tenants" columns={COLUMNS} rows={tenants} />
      ) : (
        <EmptyState icon={SearchX} title="Nothing matches" action={<Button onClick={onClear}>Show all</Button>}>
          Try another name, or the tenant's slug.
        </EmptyState>
      )}
      {hasUnlistedTenants(me) && (
        <p className="text-xs text-muted">
          Part of a name or slug is looked for in the first 250 tenants. A whole slug finds any tenant.
        </p>
      )}
    </>
  );
}
