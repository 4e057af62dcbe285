"use client";

import { useParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useProfiles } from "@/components/profiles/use-profiles";
import { RecoverDialog } from "@/components/replays/recover-dialog";
import { RotationNotices } from "@/components/secrets/rotation-notices";
import { useHoldingRotation } from "@/components/secrets/use-rotations";
import { useTenant } from "@/components/shell/tenant-context";
import { Copyable } from "@/components/ui/copy-button";
import { Fact, Facts } from "@/components/ui/facts";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { QueryStates } from "@/components/ui/query-states";
import { Tabs } from "@/components/ui/tabs";
import { OldSecretNotice } from "./old-secret-notice";
import { destinationOf, parseWebhook, WebhookContext, type Webhook } from "./use-webhooks";
import { WebhookActions } from "./webhook-actions";
import { WebhookHealth } from "./webhook-health";
import { WebhookNotice } from "./webhook-notice";

const TABS: { label: string; path: string; when?: (webhook: Webhook) => boolean }[] = [
  { label: "History", path: "" },
  { label: "Dead letters", path: "/dead-letters" },
  { label: "Test inbox", path: "/inbox", when: (webhook) => webhook.inbox },
  { label: "Secret", path: "/secret" },
  { label: "Test", path: "/test" },
  { label: "Settings", path: "/settings" },
];

/** The head of a webhook's page. Its tabs get the webhook from `useWebhook`. */
export function WebhookFrame({ children }: { children: ReactNode }): ReactNode {
  const { href } = useTenant();
  const { id } = useParams<{ id: string }>();
  const [recovering, setRecovering] = useState(false);
  const recover = (): void => setRecovering(true);
  const isHeld = useHoldingRotation(id) !== undefined;
  const profiles = useProfiles();
  const query = useTenantQuery(
    ["webhook", id],
    (api) => dataOf(api.GET("/webhooks/{id}", { params: { path: { id } }, parseAs: "text" })).then(parseWebhook),
    { live: true },
  );
  return (
    <QueryStates query={query}>
      {(webhook) => (
        <WebhookContext value={webhook}>
          <PageHeader
            title={destinationOf(webhook)}
            badge={<WebhookHealth webhook={webhook} />}
            description={webhook.description}
            parent={{ label: "Webhooks", href: href("/webhooks") }}
            actions={<WebhookActions webhook={webhook} onRecover={recover} />}
          />
          <WebhookFacts webhook={webhook} />
          <RotationNotices concerns={({ usedBy }) => usedBy.some((user) => user.id === webhook.id)} />
          {!isHeld && <WebhookNotice webhook={webhook} onRecover={recover} />}
          {profiles.get(webhook.profile)?.fallsBackToOlderSecret && <OldSecretNotice webhookId={webhook.id} />}
          <Tabs
            label="Webhook"
            tabs={TABS.filter(({ when }) => when?.(webhook) ?? true).map(({ label, path }) => ({
              label,
              href: href(`/webhooks/${id}${path}`),
            }))}
          />
          {children}
          {recovering && <RecoverDialog webhook={webhook} onClose={() => setRecovering(false)} />}
        </WebhookContext>
      )}
    </QueryStates>
  );
}

function WebhookFacts({ webhook }: { webhook: Webhook }): ReactNode {
  const { href } = useTenant();
  const { id, code, events, profile, secretPrefix, publicKey } = webhook;
  const steps = [webhook.filter && "Filtered", webhook.hasTransform && "Transformed"].filter(Boolean).join(", ");
  return (
    <Facts className="mb-5 gap-x-10 sm:flex sm:flex-wrap">
      <Fact label="Id">
        <Copyable text={id} label="webhook id" />
      </Fact>
      <Fact label="Code">
        <Copyable text={code} label="code" />
      </Fact>
      <Fact label="Events">
        <span title={events.join(", ")} className="block max-w-64 truncate">
          {events.includes("*") ? "All events" : events.join(", ")}
        </span>
      </Fact>
      {steps && (
        <Fact label="Before sending">
          <Link href={href(`/webhooks/${id}/settings`)} className="link">
            {steps}
          </Link>
        </Fact>
      )}
      <Fact label="Profile">{profile}</Fact>
      <Fact label={publicKey ? "Public key" : "Signing secret"}>
        {publicKey ? (
          <span className="block max-w-64">
            <Copyable text={publicKey} label="public key" />
          </span>
        ) : secretPrefix !== null ? (
          <code className="text-xs">{secretPrefix}…</code>
        ) : profile === "automation" ? (
          "The automation secret"
        ) : (
          "None"
        )}
      </Fact>
    </Facts>
  );
}
