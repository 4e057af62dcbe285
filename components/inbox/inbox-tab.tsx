"use client";

import { Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount } from "@/components/ui/format";
import { OpenRowLink, useOpenRow } from "@/components/ui/open-row";
import { QueryStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, type Column } from "@/components/ui/table";
import { useWebhook } from "@/components/webhooks/use-webhooks";
import { AnswerPicker } from "./answer-picker";
import { InboxRequestDrawer } from "./inbox-request-drawer";
import { SignatureBadge } from "./signature-badge";

const COLUMNS: Column<Schemas["Inbox"]["requests"][number]>[] = [
  { header: "Signature", cell: ({ signature }) => <SignatureBadge signature={signature} /> },
  {
    header: "Body",
    grow: true,
    cell: ({ id, bodyStart }) => (
      <OpenRowLink parameter="request" id={id}>
        <code className="text-xs">{bodyStart || "(empty)"}</code>
      </OpenRowLink>
    ),
  },
  { header: "Size", from: "md", align: "right", muted: true, cell: ({ bodyBytes }) => `${formatCount(bodyBytes)} B` },
  {
    header: "Answer",
    cell: ({ answeredStatus }) => (
      <code className={answeredStatus < 300 ? "text-xs text-muted" : "text-xs text-danger"}>{answeredStatus}</code>
    ),
  },
  { header: "Received", align: "right", muted: true, cell: ({ receivedAt }) => <RelativeTime time={receivedAt} /> },
];

export function InboxTab(): ReactNode {
  const { can } = useTenant();
  const { id } = useWebhook();
  const [requestId, open] = useOpenRow("request");
  const query = useTenantQuery(
    ["inbox", id],
    (api) => dataOf(api.GET("/webhooks/{id}/inbox", { params: { path: { id } } })),
    { live: true },
  );
  return (
    <QueryStates query={query}>
      {({ answerStatus, requests }) => (
        <Section
          title="Received requests"
          description="The last 100. Answer with an error to watch retries and dead letters."
          actions={<AnswerPicker webhookId={id} status={answerStatus} />}
        >
          {requests.length > 0 ? (
            <Table label="Received requests" columns={COLUMNS} rows={requests} />
          ) : (
            <EmptyState icon={Inbox} title="Waiting for a request">
              {can("publish") ? "Publish an event and it" : "Each request"} appears here, with whether its signature
              verifies.
            </EmptyState>
          )}
          {requestId && <InboxRequestDrawer id={requestId} onClose={() => open(null)} />}
        </Section>
      )}
    </QueryStates>
  );
}
