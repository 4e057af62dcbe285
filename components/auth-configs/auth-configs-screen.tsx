"use client";

import { Plus, ShieldCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { RotationNotices } from "@/components/secrets/rotation-notices";
import { SecretAge } from "@/components/secrets/secret-age";
import { SecretDialogs } from "@/components/secrets/secret-dialogs";
import { SecretsTabs } from "@/components/secrets/secrets-tabs";
import { useSecrets, type Secret } from "@/components/secrets/use-secrets";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { ListStates } from "@/components/ui/query-states";
import { Table, TwoLines, type Column } from "@/components/ui/table";
import { WebhookLinks } from "@/components/webhooks/webhook-links";
import { NewAuthConfigDialog } from "./auth-config-dialog";
import { AuthConfigMenu } from "./auth-config-menu";
import { AUTH_TYPES, describeLocation, useAuthConfigs, type AuthConfig } from "./use-auth-configs";

type Row = AuthConfig & { secret: Secret | undefined };

const COLUMNS: Column<Row>[] = [
  { header: "Name", grow: true, cell: (config) => <TwoLines below={describeLocation(config)}>{config.name}</TwoLines> },
  {
    header: "Type",
    from: "sm",
    cell: ({ type }) => <Badge icon={AUTH_TYPES[type].icon}>{AUTH_TYPES[type].label}</Badge>,
  },
  { header: "Value", from: "md", cell: ({ hint }) => <code className="text-xs text-muted">{hint}</code> },
  { header: "Used by", from: "sm", grow: true, cell: ({ webhooks }) => <WebhookLinks webhooks={webhooks} /> },
  {
    header: "Age",
    align: "right",
    muted: true,
    cell: ({ valueSetAt, expiresAt, secret }) => (
      <SecretAge setAt={valueSetAt} expiresAt={expiresAt} rotationDue={secret?.rotationDue} />
    ),
  },
  { header: "Actions", actions: true, cell: (row) => <AuthConfigMenu config={row} secret={row.secret} /> },
];

export function AuthConfigsScreen(): ReactNode {
  const { can } = useTenant();
  const configs = useAuthConfigs();
  const secrets = useSecrets({ kind: "auth_config" }).data?.data;
  const withSecret = (config: AuthConfig): Row => ({
    ...config,
    secret: secrets?.find(({ authConfigId }) => authConfigId === config.id),
  });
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
      <SecretsTabs />
      <RotationNotices concerns={({ kind }) => kind === "auth_config"} />
      <SecretDialogs>
        <ListStates
          query={configs}
          empty={
            <EmptyState icon={ShieldCheck} title="No auth configs yet" action={add}>
              Add one when a receiver expects an API key, a password, an HMAC, an OAuth 2 token or a client certificate.
            </EmptyState>
          }
        >
          {(rows) => <Table label="Auth configs" columns={COLUMNS} rows={rows.map(withSecret)} />}
        </ListStates>
      </SecretDialogs>
      {adding && <NewAuthConfigDialog onClose={() => setAdding(false)} />}
    </>
  );
}
