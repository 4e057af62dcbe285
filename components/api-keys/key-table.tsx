"use client";

import { Ban } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useRefresh } from "@/components/api/use-tenant-query";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, type Column } from "@/components/ui/table";
import type { ApiKey } from "./use-api-keys";

/** Left out for a person who may not. */
type RevokeKey = ((id: string) => Promise<unknown>) | undefined;

const COLUMNS: Column<ApiKey>[] = [
  { header: "Name", grow: true, cell: (key) => <span className="font-medium">{key.name}</span> },
  { header: "Key", cell: (key) => <code className="text-xs text-muted">{key.prefix}…</code> },
  {
    header: "Scopes",
    from: "md",
    cell: (key) => (
      <span className="flex gap-1">
        {key.scopes.map((scope) => (
          <Badge key={scope}>{scope}</Badge>
        ))}
      </span>
    ),
  },
  { header: "Created", from: "sm", muted: true, cell: (key) => <RelativeTime time={key.createdAt} /> },
];

export function KeyTable({ label, keys, revoke }: { label: string; keys: ApiKey[]; revoke: RevokeKey }): ReactNode {
  const actions: Column<ApiKey> = {
    header: "Actions",
    actions: true,
    cell: (key) => <Revoke apiKey={key} revoke={revoke} />,
  };
  return <Table label={label} columns={[...COLUMNS, actions]} rows={keys} />;
}

function Revoke({ apiKey, revoke }: { apiKey: ApiKey; revoke: RevokeKey }): ReactNode {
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
          description="From now on, every request with this key is refused. Events that it has already published are still delivered. This can't be undone."
          confirmLabel="Revoke key"
          onConfirm={() => revoke(apiKey.id).then(refresh)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
