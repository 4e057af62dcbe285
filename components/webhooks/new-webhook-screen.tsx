"use client";

import { Lock } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useTenant } from "@/components/shell/tenant-context";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { SecretDialog } from "@/components/ui/secret-dialog";
import { PROFILES } from "@/lib/wire/profiles";
import { bodyOf } from "./form/webhook-body";
import { WebhookForm } from "./form/webhook-form";
import { newValues } from "./form/webhook-values";

type NewWebhook = Schemas["NewWebhook"];

export function NewWebhookScreen(): ReactNode {
  const tenant = useTenant();
  const router = useRouter();
  const [made, setMade] = useState<NewWebhook>();
  const open = ({ id, inbox }: NewWebhook): void =>
    router.replace(tenant.href(`/webhooks/${id}${inbox ? "/inbox" : ""}`));

  const form = useApiForm(
    { ...newValues(tenant), ...(tenant.isPlatform && { events: "hookwright.*" }) },
    async (values) => {
      const { profile, paused } = values;
      const secret = values.secret.trim() || undefined;
      const status = paused ? "PAUSED" : "ENABLED";
      const webhook = await dataOf(
        tenant.api.POST("/webhooks", { body: { ...bodyOf(values), profile, secret, status } }),
      );
      setMade(webhook);
      if (!webhook.secret) open(webhook);
    },
  );

  const buttons = (
    <>
      <Button type="submit" variant="primary" busy={form.busy || (made && !made.secret)}>
        Create webhook
      </Button>
      <ButtonLink href={tenant.href("/webhooks")}>Cancel</ButtonLink>
    </>
  );
  return (
    <>
      <PageHeader title="New webhook" parent={{ label: "Webhooks", href: tenant.href("/webhooks") }} />
      {tenant.can("manage") ? (
        <WebhookForm form={form} editing={false} buttons={buttons} />
      ) : (
        <EmptyState icon={Lock} title="You can only view this tenant">
          Ask an owner or admin to add the webhook.
        </EmptyState>
      )}
      {made?.secret && (
        <SecretDialog
          title="Save the signing secret"
          description={`Your receiver uses it to check that each request is genuine. ${PROFILES[made.profile].secret?.revealable ? "Keep it like a password." : "It can never be shown again."}`}
          secret={made.secret}
          onDone={() => open(made)}
        />
      )}
    </>
  );
}
