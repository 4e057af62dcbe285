"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { changesBetween } from "./form/webhook-body";
import { WebhookForm } from "./form/webhook-form";
import { valuesOf, type WebhookValues } from "./form/webhook-values";
import { useWebhook } from "./use-webhooks";

export function SettingsTab(): ReactNode {
  const { api } = useTenant();
  const webhook = useWebhook();
  const refresh = useRefresh();
  const form = useApiForm(valuesOf(webhook), async (values, { formState, reset }) => {
    const body = changesBetween(formState.defaultValues as WebhookValues, values);
    const saved = await dataOf(api.PATCH("/webhooks/{id}", { params: { path: { id: webhook.id } }, body }));
    reset(valuesOf(saved));
    await refresh();
    toast.success("Webhook saved");
  });
  const save = (
    <Button type="submit" variant="primary" busy={form.busy}>
      Save changes
    </Button>
  );
  return <WebhookForm form={form} editing buttons={save} />;
}
