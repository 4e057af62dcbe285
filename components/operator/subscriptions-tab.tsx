"use client";

import { BellRing, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { allPages, createApi } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { ListStates, QueryStates } from "@/components/ui/query-states";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";
import { destinationOf, type Webhook } from "@/components/webhooks/use-webhooks";
import { WebhookHealth } from "@/components/webhooks/webhook-health";
import { useOwnTenant } from "./use-own-tenant";

export function SubscriptionsTab(): ReactNode {
  return <QueryStates query={useOwnTenant()}>{({ slug }) => <Subscriptions slug={slug} />}</QueryStates>;
}

function Subscriptions({ slug }: { slug: string }): ReactNode {
  const webhooks = useTenantQuery(["own-webhooks"], () =>
    allPages((query) => createApi(slug).GET("/webhooks", { params: { query } })),
  );
  const columns: Column<Webhook>[] = [
    {
      header: "Webhook",
      grow: true,
      cell: (webhook) => (
        <Link href={`/t/${slug}/webhooks/${webhook.id}`} className={ROW_LINK}>
          <TwoLines below={webhook.code}>{destinationOf(webhook)}</TwoLines>
        </Link>
      ),
    },
    { header: "Events", from: "sm", grow: true, muted: true, cell: ({ events }) => events.join(", ") },
    { header: "Health", align: "right", cell: (webhook) => <WebhookHealth webhook={webhook} /> },
  ];
  const add = (
    <ButtonLink variant="primary" icon={Plus} href={`/t/${slug}/webhooks/new`}>
      New subscription
    </ButtonLink>
  );
  return (
    <Section
      title="Subscriptions"
      description="Your own webhooks for what happens in any tenant. Each event names its tenant."
      actions={add}
    >
      <ListStates
        query={webhooks}
        empty={
          <EmptyState icon={BellRing} title="No subscriptions yet" action={add}>
            Hear when a customer's webhook fails, recovers or is disabled, and tell them in your own voice.
          </EmptyState>
        }
      >
        {(rows) => <Table label="Subscriptions" columns={columns} rows={rows} />}
      </ListStates>
      <p className="text-xs text-muted">
        They live in a tenant of their own, which the API knows as <Copyable text={slug} label="id" />
      </p>
    </Section>
  );
}
