"use client";

import { Ban } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useRefresh } from "@/components/api/use-tenant-query";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/class-names";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, TwoLines, type Column } from "@/components/ui/table";
import type { ApiKey } from "./use-api-keys";

interface Revoking {
  /** Left out for a person who may not. */
  revoke: ((id: string) => Promise<unknown>) | undefined;
  /** What else revoking does, or leaves alone. */
  effect: string;
}

const COLUMNS: Column<ApiKey>[] = [
  {
    header: "Name",
    grow: true,
    cell: (key) => (
      <>
        <TwoLines
          below={
            <>
              <code>{key.prefix}…</code>
              {key.madeInPortal && " · made in a portal"}
            </>
          }
        >
          {key.name}
        </TwoLines>
        <Scopes apiKey={key} className="mt-1.5 md:hidden" />
      </>
    ),
  },
  { header: "Scopes", from: "md", cell: (key) => <Scopes apiKey={key} /> },
  { header: "Created", from: "sm", muted: true, cell: (key) => <RelativeTime time={key.createdAt} /> },
];

function Scopes({ apiKey, className }: { apiKey: ApiKey; className?: string }): ReactNode {
  return (
    <span className={cn("flex gap-1 max-md:flex-wrap", className)}>
      {apiKey.scopes.map((scope) => (
        <Badge key={scope}>{scope}</Badge>
      ))}
    </span>
  );
}

export function KeyTable({ label, keys, ...revoking }: { label: string; keys: ApiKey[] } & Revoking): ReactNode {
  const actions: Column<ApiKey> = {
    header: "Actions",
    actions: true,
    cell: (key) => <Revoke apiKey={key} {...revoking} />,
  };
  return <Table label={label} columns={[...COLUMNS, actions]} rows={keys} />;
}

function Revoke({ apiKey, revoke, effect }: { apiKey: ApiKey } & Revoking): ReactNode {
  const refresh = useRefresh();
  const [asking, setAsking] = useState(false);
  if (apiKey.revokedAt) return <Badge icon={Ban}>Revoked</Badge>;
  if (!revoke) return null;
  return (
    <>
      <Button size="sm" aria-label={`Revoke ${apiKey.name}`} onClick={() => setAsking(true)}>
        Revoke
      </Button>
      {asking && (
        <ConfirmDialog
          title={`Revoke ${apiKey.name}?`}
          description={`From now on, every request with this key is refused. ${effect} This can't be undone.`}
          confirmLabel="Revoke key"
          onConfirm={() => revoke(apiKey.id).then(refresh)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
