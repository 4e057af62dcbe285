"use client";

import { Plus, ShieldCheck } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, TwoLines, type Column } from "@/components/ui/table";
import { NewAuthConfigDialog } from "./auth-config-dialog";
import { AuthConfigMenu } from "./auth-config-menu";
import { AUTH_TYPES, describeLocation } from "./auth-types";
import { useAuthConfigs, type AuthConfig } from "./use-auth-configs";

const COLUMNS: Column<AuthConfig>[] = [
  { header: "Name", grow: true, cell: (config) => <TwoLines below={describeLocation(config)}>{config.name}</TwoLines> },
  { header: "Type", cell: ({ type }) => <Badge icon={AUTH_TYPES[type].icon}>{AUTH_TYPES[type].label}</Badge> },
  { header: "Value", from: "md", cell: ({ hint }) => <code className="text-xs text-muted">{hint}</code> },
  { header: "Used by", from: "sm", grow: true, cell: (config) => <UsedBy config={config} /> },
  { header: "Value set", muted: true, cell: (config) => <RelativeTime time={config.valueSetAt} /> },
  { header: "Actions", actions: true, cell: (config) => <AuthConfigMenu config={config} /> },
];

export function AuthConfigsScreen(): ReactNode {
  const { can } = useTenant();
  const configs = useAuthConfigs();
  const [adding, setAdding] = useState(false);
  const add = can("manage") && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New auth config
    </Button>
  );
  return (
    <>
      <PageHeader
        title="Auth configs"
        description="Credentials that your webhooks add to their requests."
        actions={add}
      />
      <ListStates
        query={configs}
        empty={
          <EmptyState icon={ShieldCheck} title="No auth configs yet" action={add}>
            Add one when a receiver expects an API key, Basic authentication or an HMAC of its own.
          </EmptyState>
        }
      >
        {(rows) => <Table label="Auth configs" columns={COLUMNS} rows={rows} />}
      </ListStates>
      {adding && <NewAuthConfigDialog onClose={() => setAdding(false)} />}
    </>
  );
}

function UsedBy({ config }: { config: AuthConfig }): ReactNode {
  const { href } = useTenant();
  if (config.webhooks.length === 0) return <span className="text-muted">No webhook</span>;
  return config.webhooks.map(({ id, code }, index) => (
    <span key={id}>
      {index > 0 && ", "}
      <Link href={href(`/webhooks/${id}`)} className="link">
        {code}
      </Link>
    </span>
  ));
}
