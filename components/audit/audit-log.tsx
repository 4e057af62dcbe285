"use client";

import { ScrollText } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/input";
import { OpenRowLink, useOpenRow } from "@/components/ui/open-row";
import { Pagination, usePager } from "@/components/ui/pagination";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, type Column } from "@/components/ui/table";
import { AuditDrawer } from "./audit-drawer";
import { AuditSentence } from "./audit-sentence";
import { ACTOR_WORDS, detailsOf, type AuditEntry } from "./audit-wording";

interface AuditLogProps {
  path: "/audit-log" | "/platform-audit-log";
  description: string;
  /** The filter's choices, by how their actions start. */
  topics: Record<string, string>;
  hrefOf: (entry: AuditEntry) => string | undefined;
}

const BELOW = "block truncate text-xs text-muted";

function columnsFor(hrefOf: AuditLogProps["hrefOf"]): Column<AuditEntry>[] {
  return [
    {
      header: "What",
      grow: true,
      cell: (entry) => (
        <>
          <span className="line-clamp-2 wrap-anywhere whitespace-normal">
            <AuditSentence entry={entry} href={hrefOf(entry)} />
          </span>
          <span className={`${BELOW} max-md:hidden`}>
            {detailsOf(entry)
              .map(({ label, text }) => `${label}: ${text}`)
              .join(" · ")}
          </span>
          <span className={`${BELOW} md:hidden`}>{entry.actorName}</span>
        </>
      ),
    },
    {
      header: "Who",
      from: "md",
      cell: ({ actorName, actorType }) => (
        <>
          <span className="block max-w-56 truncate">{actorName}</span>
          {actorType !== "user" && <span className={BELOW}>{ACTOR_WORDS[actorType]}</span>}
        </>
      ),
    },
    { header: "Address", from: "xl", muted: true, cell: ({ address }) => <code className="text-xs">{address}</code> },
    {
      header: "When",
      muted: true,
      align: "right",
      cell: ({ id, createdAt }) => (
        <OpenRowLink parameter="entry" id={id}>
          <RelativeTime time={createdAt} />
        </OpenRowLink>
      ),
    },
  ];
}

export function AuditLog({ path, description, topics, hrefOf }: AuditLogProps): ReactNode {
  const [action, setAction] = useQueryState("action", parseAsStringLiteral(Object.keys(topics)));
  const [openId, open] = useOpenRow("entry");
  const pager = usePager();
  const query = { action: action ?? undefined, cursor: pager.cursor };
  const log = useTenantQuery([path, query], (api) => dataOf(api.GET(path, { params: { query } })), {
    keepPrevious: true,
  });
  const opened = log.data?.data.find(({ id }) => id === openId);

  function filterBy(next: string | null): void {
    void setAction(next);
    pager.reset();
  }
  const filter = (
    <Select
      aria-label="Topic"
      className="h-8 w-full sm:w-48"
      value={action ?? ""}
      onChange={({ target }) => filterBy(target.value || null)}
    >
      <option value="">Everything</option>
      {Object.entries(topics).map(([start, label]) => (
        <option key={start} value={start}>
          {label}
        </option>
      ))}
    </Select>
  );
  return (
    <>
      <Section title="Audit log" description={description} actions={filter}>
        <ListStates
          query={log}
          onClearFilters={action ? () => filterBy(null) : undefined}
          empty={
            <EmptyState icon={ScrollText} title="Nothing has changed yet">
              The first change will be listed here.
            </EmptyState>
          }
        >
          {(rows) => <Table label="Audit log" columns={columnsFor(hrefOf)} rows={rows} />}
        </ListStates>
      </Section>
      <Pagination pager={pager} nextCursor={log.data?.nextCursor} />
      {opened && <AuditDrawer entry={opened} targetHref={hrefOf(opened)} onClose={() => open(null)} />}
    </>
  );
}
