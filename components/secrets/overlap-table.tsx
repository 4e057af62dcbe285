"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { formatShortTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";
import type { Secret } from "./use-secrets";

type Overlap = Secret["overlaps"][number] & { id: string; secret: Secret };

/** The older secrets that still work, the first to end first. `named` adds whose they are. */
export function OverlapTable({ secrets, named }: { secrets: Secret[]; named?: boolean }): ReactNode {
  const { href } = useTenant();
  const rows = secrets
    .flatMap((secret) => secret.overlaps.map((overlap, index) => ({ ...overlap, id: `${secret.id}-${index}`, secret })))
    .sort((a, b) => Date.parse(a.expiresAt) - Date.parse(b.expiresAt));
  const columns: Column<Overlap>[] = [
    {
      header: rows.every(({ secret }) => secret.publicKey) ? "Old public key" : "Old secret",
      grow: true,
      cell: (overlap) => (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1 *:min-w-0">
          {named ? (
            <Link href={href(`/webhooks/${overlap.secret.webhookId}/secret`)} className={ROW_LINK}>
              <TwoLines below={<code>{overlap.hint}…</code>}>{overlap.secret.name}</TwoLines>
            </Link>
          ) : (
            <code className="text-xs">{overlap.hint}…</code>
          )}
          {overlap.receiverUsesIt && (
            <Badge tone="warning" icon={TriangleAlert}>
              Receiver still uses it
            </Badge>
          )}
        </div>
      ),
    },
    {
      header: "Works until",
      align: "right",
      cell: ({ expiresAt }) => (
        <TwoLines below={<RelativeTime due time={expiresAt} />}>{formatShortTime(expiresAt)}</TwoLines>
      ),
    },
  ];
  return <Table label="Running overlaps" columns={columns} rows={rows} />;
}
