"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ApiError, fieldError } from "@/components/api/api-error";
import { dataOf, type Schemas } from "@/components/api/client";
import { useEditForm } from "@/components/api/use-edit-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { editBodyOf, requestOf } from "./form/webhook-body";
import { WebhookForm } from "./form/webhook-form";
import { valuesOf } from "./form/webhook-values";
import { NewSecretDialog } from "./new-secret-dialog";
import { RETRY_POLICY_LABELS } from "./retry-policy-labels";
import { parseWebhook, useWebhook } from "./use-webhooks";

function offerNewSecret(error: unknown): never {
  if (!(error instanceof ApiError) || error.code !== "secret_mismatch") throw error;
  throw fieldError("profile", `${error.fields.profile} Choose “Replace it” below, and save again.`);
}

export function SettingsTab(): ReactNode {
  const { api } = useTenant();
  const webhook = useWebhook();
  const refresh = useRefresh();
  const [changed, setChanged] = useState<Schemas["NewWebhook"]>();
  const form = useEditForm(webhook, {
    valuesOf,
    bodyOf: editBodyOf,
    describe: (field, { retryPolicy }) => (field === "retryPolicy" ? RETRY_POLICY_LABELS[retryPolicy] : undefined),
    async save({ secret, replaceSecret, ...changes }) {
      // Without a profile among the changes, a colleague or a try whose answer was lost has changed it already.
      const body = changes.profile ? { ...changes, secret, replaceSecret } : changes;
      const params = { path: { id: webhook.id } };
      const call = api.PATCH("/webhooks/{id}", { params, ...requestOf(body), parseAs: "text" });
      const saved = parseWebhook(await dataOf(call).catch(offerNewSecret));
      if (!secret) setChanged(saved);
      await refresh();
      if (changes.profile || !replaceSecret) toast.success("Webhook saved");
      else toast.info("The profile had been changed already. See the Secret tab for the secret that it has now.");
      return saved;
    },
  });
  const save = (
    <Button type="submit" variant="primary" busy={form.busy}>
      Save changes
    </Button>
  );
  return (
    <>
      <WebhookForm form={form} editing buttons={save} />
      {changed && <NewSecretDialog webhook={changed} onDone={() => setChanged(undefined)} />}
    </>
  );
}
