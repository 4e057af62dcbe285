"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useEditForm } from "@/components/api/use-edit-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { editBodyOf } from "./form/webhook-body";
import { WebhookForm } from "./form/webhook-form";
import { valuesOf } from "./form/webhook-values";
import { RETRY_POLICY_LABELS } from "./retry-policy-labels";
import { useWebhook } from "./use-webhooks";

export function SettingsTab(): ReactNode {
  const { api } = useTenant();
  const webhook = useWebhook();
  const refresh = useRefresh();
  const form = useEditForm(webhook, {
    valuesOf,
    bodyOf: editBodyOf,
    describe: (field, { retryPolicy }) => (field === "retryPolicy" ? RETRY_POLICY_LABELS[retryPolicy] : undefined),
    async save(body) {
      const saved = await dataOf(api.PATCH("/webhooks/{id}", { params: { path: { id: webhook.id } }, body }));
      await refresh();
      toast.success("Webhook saved");
      return saved;
    },
  });
  const save = (
    <Button type="submit" variant="primary" busy={form.busy}>
      Save changes
    </Button>
  );
  return <WebhookForm form={form} editing buttons={save} />;
}
