"use client";

import { Search, SearchX } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { RESULT_KINDS } from "@/components/search/result-kinds";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { OpenRowLink } from "@/components/ui/open-row";
import { ListStates } from "@/components/ui/query-states";
import { SearchInput } from "@/components/ui/search-input";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";
import { TenantName } from "./tenant-columns";
import { TenantDrawer } from "./tenant-drawer";

type Result = Schemas["PlatformSearchResult"];

function ResultLink({ result: { kind, ...result } }: { result: Result }): ReactNode {
  const lines = <TwoLines below={<code>{result.id}</code>}>{result.label}</TwoLines>;
  return kind === "tenant" ? (
    <OpenRowLink parameter="tenant" id={result.id}>
      {lines}
    </OpenRowLink>
  ) : (
    <Link href={`/t/${result.tenant.slug}${RESULT_KINDS[kind].path({ kind, ...result })}`} className={ROW_LINK}>
      {lines}
    </Link>
  );
}

const COLUMNS: Column<Result>[] = [
  { header: "Found", grow: true, cell: (result) => <ResultLink result={result} /> },
  { header: "Tenant", grow: true, cell: ({ tenant }) => <TenantName tenant={tenant} /> },
  {
    header: "Kind",
    from: "sm",
    align: "right",
    cell: ({ kind }) => <Badge>{kind === "tenant" ? "Tenant" : RESULT_KINDS[kind].word}</Badge>,
  },
];

export function SearchTab(): ReactNode {
  const [q, setQ] = useQueryState("q", { defaultValue: "" });
  const results = useTenantQuery(
    ["platform-search", q],
    (api) => dataOf(api.GET("/platform/search", { params: { query: { q } } })),
    { enabled: q !== "", keepPrevious: true },
  );
  return (
    <Section title="Search" description="Looks in every tenant at once.">
      <SearchInput
        label="An id, tag or idempotency key"
        value={q}
        onChange={(text) => void setQ(text)}
        className="sm:w-96"
      />
      {q === "" ? (
        <EmptyState icon={Search} title="Paste what your customer sent you">
          Any id, such as evt_… or dlv_…, an event's tag or idempotency key, or a tenant's name.
        </EmptyState>
      ) : (
        <ListStates
          query={results}
          empty={
            <EmptyState icon={SearchX} title="Nothing matches">
              An id, tag or key must be whole. To look through events' data, search in their tenant.
            </EmptyState>
          }
        >
          {(rows) => (
            <>
              <Table label="Results" columns={COLUMNS} rows={rows} />
              {results.data?.hasMore && (
                <p className="text-xs text-muted">More match than are shown. Type more, or search in one tenant.</p>
              )}
            </>
          )}
        </ListStates>
      )}
      <TenantDrawer />
    </Section>
  );
}
