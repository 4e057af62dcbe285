"use client";

import { Building2, Plus } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/input";
import { Pagination, usePager } from "@/components/ui/pagination";
import { ListStates } from "@/components/ui/query-states";
import { SearchInput } from "@/components/ui/search-input";
import { Table } from "@/components/ui/table";
import { NewTenantDialog } from "./new-tenant-dialog";
import { TENANT_COLUMNS } from "./tenant-columns";
import { TenantDrawer } from "./tenant-drawer";

const SORTS = {
  failing: "Most failing",
  deadLetters: "Most dead letters",
  busiest: "Busiest",
  name: "By name",
};
const STATUSES = { ACTIVE: "Active", SUSPENDED: "Suspended" };

const FILTERS = {
  search: parseAsString,
  status: parseAsStringLiteral(Object.keys(STATUSES) as (keyof typeof STATUSES)[]),
  sort: parseAsStringLiteral(Object.keys(SORTS) as (keyof typeof SORTS)[]),
};

function optionsOf(labels: Record<string, string>): ReactNode {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function TenantsTab(): ReactNode {
  const [filters, setFilters] = useQueryStates(FILTERS);
  const pager = usePager();
  const [adding, setAdding] = useState(false);
  const { search, status, sort } = filters;
  const query = {
    search: search ?? undefined,
    status: status ?? undefined,
    sort: sort ?? undefined,
    cursor: pager.cursor,
  };
  const page = useTenantQuery(
    ["tenant-summaries", query],
    (api) => dataOf(api.GET("/platform/tenants", { params: { query } })),
    { keepPrevious: true },
  );
  function change(values: Partial<typeof filters>): void {
    void setFilters(values);
    pager.reset();
  }
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New tenant
    </Button>
  );
  return (
    <Section title="Tenants" description="You act as an owner in each of them." actions={add}>
      <div role="search" aria-label="Filters" className="grid grid-cols-2 gap-2 sm:flex">
        <SearchInput
          label="Name, slug, external id or id"
          value={search ?? ""}
          onChange={(text) => change({ search: text || null })}
          className="col-span-2 sm:w-72"
        />
        <Select
          aria-label="Status"
          className="h-8"
          value={status ?? ""}
          onChange={({ target }) => change({ status: FILTERS.status.parse(target.value) })}
        >
          {optionsOf({ "": "Any status", ...STATUSES })}
        </Select>
        <Select
          aria-label="Order"
          className="h-8"
          value={sort ?? ""}
          onChange={({ target }) => change({ sort: FILTERS.sort.parse(target.value) })}
        >
          {optionsOf({ "": search ? "Closest match" : "Newest", ...SORTS })}
        </Select>
      </div>
      <div>
        <ListStates
          query={page}
          onClearFilters={search || status ? () => change({ search: null, status: null }) : undefined}
          empty={
            <EmptyState icon={Building2} title="No tenants yet" action={add}>
              Make one here, or have your platform make one for each customer.
            </EmptyState>
          }
        >
          {(rows) => <Table label="Tenants" columns={TENANT_COLUMNS} rows={rows} />}
        </ListStates>
        <Pagination pager={pager} nextCursor={page.data?.nextCursor} labels={["Previous", "Next"]} />
      </div>
      <TenantDrawer />
      {adding && <NewTenantDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}
