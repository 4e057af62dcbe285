"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { ApiError, fieldError } from "@/components/api/api-error";
import { dataOf } from "@/components/api/client";
import { withTypedJson } from "@/components/api/typed-json";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Field } from "@/components/ui/field";
import { plural } from "@/components/ui/format";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Textarea } from "@/components/ui/input";
import type { Webhook } from "@/components/webhooks/use-webhooks";
import { formatJsonText } from "@/lib/wire/format-json";
import { sampleEventFor, type EventDraft } from "./sample-event";

/** The data is one field here, so a misfit within it has to name its own path. */
function nameMisfit(error: unknown): never {
  const isMisfit = error instanceof ApiError && Object.keys(error.fields).some((path) => path.startsWith("data."));
  throw isMisfit ? fieldError("data", error.message) : error;
}

interface PublishDialogProps {
  /** What the form starts with, in place of a sample. */
  draft?: EventDraft;
  /** The only one to receive the event. Without it, every subscribed webhook does. */
  webhook?: Webhook;
  onClose: () => void;
}

export function PublishDialog({ draft, webhook, onClose }: PublishDialogProps): ReactNode {
  const { api, href } = useTenant();
  const router = useRouter();
  const refresh = useRefresh();
  const sample = sampleEventFor(webhook?.events ?? []);
  const form = useApiForm(draft ?? { ...sample, data: formatJsonText(sample.data) }, async ({ type, data }) => {
    const body = { type, data, webhookCode: webhook?.code };
    const text = withTypedJson(body, "data", data);
    const { id, deliveries } = await dataOf(api.POST("/events", { body, bodySerializer: () => text })).catch(
      nameMisfit,
    );
    toast.success(`Published to ${plural(deliveries.length, "webhook")}`, {
      action: { label: deliveries.length > 0 ? "View" : "See why", onClick: () => router.push(href(`/events/${id}`)) },
    });
    void refresh();
    onClose();
  });
  const audience = webhook
    ? "this webhook alone, whatever it subscribes to"
    : "every webhook that subscribes to its type";
  return (
    <FormDialog
      title="Publish an event"
      description={`A real event, signed and retried like any other. It goes to ${audience}.`}
      submitLabel="Publish"
      form={form}
      onClose={onClose}
    >
      <Field label="Type" error={form.errorOf("type")}>
        <Input code {...form.register("type")} />
      </Field>
      <Field label="Data" hint="Any JSON value. It is sent exactly as typed." error={form.errorOf("data")}>
        <Textarea code rows={9} {...form.register("data")} />
      </Field>
    </FormDialog>
  );
}
