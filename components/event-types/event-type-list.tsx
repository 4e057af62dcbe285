"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { Braces } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { OpenRowLink } from "@/components/ui/open-row";
import { ListStates } from "@/components/ui/query-states";
import { SearchInput } from "@/components/ui/search-input";
import { Table, type Column } from "@/components/ui/table";
import { DeprecatedBadge, EnforcedBadge } from "./event-type-details";
import { matchesSearch, type DescribedType } from "./use-event-types";

/** The parameter of the address that names the type whose drawer is open. */
export const OPEN_TYPE = "type";

export const TYPE_COLUMNS: Column<DescribedType>[] = [
  {
    header: "Type",
    grow: true,
    cell: ({ name, description, deprecated }) => (
      <>
        <OpenRowLink parameter={OPEN_TYPE} id={name}>
          <span className="font-medium">{name}</span>
        </OpenRowLink>{" "}
        {deprecated && <DeprecatedBadge />}
        <span className="block truncate text-xs text-muted">{description || "Not described yet"}</span>
      </>
    ),
  },
  {
    header: "Schema",
    from: "sm",
    align: "right",
    muted: true,
    cell: ({ schema, enforceSchema }) => (enforceSchema ? <EnforcedBadge /> : schema ? <Badge>Described</Badge> : "–"),
  },
  {
    header: "Example",
    align: "right",
    muted: true,
    cell: ({ example }) => (example ? <Badge icon={Braces}>JSON</Badge> : "–"),
  },
];

interface EventTypeListProps {
  types: UseQueryResult<{ data: DescribedType[] }>;
  empty: ReactNode;
}

/** With a search box. Deprecated types come last. */
export function EventTypeList({ types, empty }: EventTypeListProps): ReactNode {
  const [search, setSearch] = useQueryState("search", { defaultValue: "" });
  const matches = (types.data?.data ?? [])
    .filter((type) => matchesSearch(type, search))
    .sort((one, other) => Number(one.deprecated) - Number(other.deprecated));
  return (
    <>
      <SearchInput
        label="Search types"
        value={search}
        onChange={(text) => void setSearch(text)}
        className="mb-3 sm:w-64"
      />
      <ListStates
        query={types.data ? { ...types, data: { data: matches } } : types}
        empty={empty}
        onClearFilters={search ? () => void setSearch(null) : undefined}
      >
        {(rows) => <Table label="Event types" columns={TYPE_COLUMNS} rows={rows} />}
      </ListStates>
    </>
  );
}
