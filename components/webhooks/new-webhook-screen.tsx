"use client";

import { Lock } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useProfileList, useProfiles } from "@/components/profiles/use-profiles";
import { useTenant } from "@/components/shell/tenant-context";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryStates } from "@/components/ui/query-states";
import { RowsSkeleton } from "@/components/ui/skeleton";
import type { Profile } from "@/lib/wire/profiles/profile";
import { bodyOf, requestOf } from "./form/webhook-body";
import { WebhookForm } from "./form/webhook-form";
import { newValues } from "./form/webhook-values";
import { NewSecretDialog } from "./new-secret-dialog";

type NewWebhook = Schemas["NewWebhook"];

export function NewWebhookScreen(): ReactNode {
  const { defaultProfile, href } = useTenant();
  const list = useProfileList();
  const found = useProfiles().get(defaultProfile);
  // The form starts from the default profile's values, so it waits for one of the operator's own to be read.
  const [profile, setProfile] = useState(found);
  if (found && !profile) setProfile(found);
  return (
    <>
      <PageHeader title="New webhook" parent={{ label: "Webhooks", href: href("/webhooks") }} />
      {profile ? (
        <NewWebhookForm profile={profile} />
      ) : (
        <QueryStates query={list}>{() => <RowsSkeleton />}</QueryStates>
      )}
    </>
  );
}

function NewWebhookForm({ profile }: { profile: Profile }): ReactNode {
  const tenant = useTenant();
  const router = useRouter();
  const [made, setMade] = useState<NewWebhook>();
  const open = ({ id, inbox }: NewWebhook): void =>
    router.replace(tenant.href(`/webhooks/${id}${inbox ? "/inbox" : ""}`));

  const start = { ...newValues(tenant, profile), ...(tenant.isPlatform && { events: "hookwright.*" }) };
  const form = useApiForm(start, async (values) => {
    const secret = values.secret.trim() || undefined;
    const status = values.paused ? "PAUSED" : "ENABLED";
    const webhook = await dataOf(tenant.api.POST("/webhooks", requestOf({ ...bodyOf(values), secret, status })));
    setMade(webhook);
    if (!webhook.secret) open(webhook);
  });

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
      {tenant.can("manage") ? (
        <WebhookForm form={form} editing={false} buttons={buttons} />
      ) : (
        <EmptyState icon={Lock} title="You can only view this tenant">
          Ask an owner or admin to add the webhook.
        </EmptyState>
      )}
      {made && <NewSecretDialog webhook={made} onDone={() => open(made)} />}
    </>
  );
}
