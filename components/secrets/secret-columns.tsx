"use client";

import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Link } from "@/components/ui/link";
import { ROW_LINK, TwoLines, type Column } from "@/components/ui/table";
import { WebhookLinks } from "@/components/webhooks/webhook-links";
import { RotateButton, SecretMenu } from "./secret-actions";
import { SecretAge } from "./secret-age";
import { hintOf, kindOf } from "./secret-names";
import { holderOf, type Secret } from "./use-secrets";

type Row = { id: string; secret: Secret };

/** A row outlasts a rotation, so that the focus can return to it. */
export function rowOf(secret: Secret): Row {
  return { id: holderOf(secret), secret };
}

const FACTS: Column<Row>[] = [
  { header: "Secret", grow: true, cell: ({ secret }) => <SecretName secret={secret} /> },
  { header: "Value", from: "md", cell: ({ secret }) => <code className="text-xs text-muted">{hintOf(secret)}</code> },
  { header: "Used by", from: "sm", grow: true, cell: ({ secret }) => <WebhookLinks webhooks={secret.usedBy} /> },
  { header: "Age", align: "right", muted: true, cell: ({ secret }) => <SecretAge {...secret} /> },
];

export const SECRET_COLUMNS: Column<Row>[] = [
  ...FACTS,
  { header: "Actions", actions: true, cell: ({ secret }) => <SecretMenu secret={secret} /> },
];

export const REMINDER_COLUMNS: Column<Row>[] = [
  ...FACTS,
  { header: "Actions", actions: true, cell: ({ secret }) => <RotateButton secret={secret} /> },
];

function SecretName({ secret }: { secret: Secret }): ReactNode {
  const { href } = useTenant();
  const name = <TwoLines below={kindOf(secret)}>{secret.name}</TwoLines>;
  if (!secret.webhookId) return name;
  return (
    <Link href={href(`/webhooks/${secret.webhookId}/secret`)} className={ROW_LINK}>
      {name}
    </Link>
  );
}
