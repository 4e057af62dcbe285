"use client";

import { Ban, KeyRound, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, type Column } from "@/components/ui/table";
import { NewApiKeyDialog } from "./new-api-key-dialog";
import { useApiKeys, type ApiKey } from "./use-api-keys";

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
  { header: "Actions", actions: true, cell: (key) => <Revoke apiKey={key} /> },
];

export function ApiKeysScreen(): ReactNode {
  const { can } = useTenant();
  const keys = useApiKeys();
  const [adding, setAdding] = useState(false);
  const add = can("manage") && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New API key
    </Button>
  );
  return (
    <>
      <PageHeader
        title="API keys"
        description="Your systems use a key to publish events and to call the API."
        actions={add}
      />
      <ListStates
        query={keys}
        empty={
          <EmptyState icon={KeyRound} title="No API keys yet" action={add}>
            Make one for each system that publishes, so that you can revoke one without stopping the others.
          </EmptyState>
        }
      >
        {(rows) => <Table label="API keys" columns={COLUMNS} rows={rows} />}
      </ListStates>
      {adding && <NewApiKeyDialog onClose={() => setAdding(false)} />}
    </>
  );
}

function Revoke({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const { api, can } = useTenant();
  const refresh = useRefresh();
  const [asking, setAsking] = useState(false);
  if (apiKey.revokedAt) return <Badge icon={Ban}>Revoked</Badge>;
  if (!can("manage")) return null;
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
          onConfirm={() => dataOf(api.DELETE("/api-keys/{id}", { params: { path: { id: apiKey.id } } })).then(refresh)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
