"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { withTypedJson } from "@/components/api/typed-json";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Textarea } from "@/components/ui/input";
import { SecretDialog } from "@/components/ui/secret-dialog";
import type { EventType } from "./use-event-types";

/** Edits `type`, or adds one. */
export function EventTypeDialog({ type, onClose }: { type?: EventType; onClose: () => void }): ReactNode {
  const { api } = useTenant();
  const refresh = useRefresh();
  const [newSecret, setNewSecret] = useState<string>();
  const defaults = {
    name: type?.name ?? "",
    description: type?.description ?? "",
    example: type?.example ?? "",
    refreshUrl: type?.refreshUrl ?? "",
  };
  const form = useApiForm(defaults, async ({ name, description, example, refreshUrl }) => {
    const fields = { description, refreshUrl: refreshUrl.trim() || null };
    const text = withTypedJson(type ? fields : { name, ...fields }, "example", example.trim() || "null");
    const request = { body: { name, description }, bodySerializer: () => text };
    const { refreshSecret } = await dataOf(
      type
        ? api.PATCH("/event-types/{id}", { params: { path: { id: type.id } }, ...request })
        : api.POST("/event-types", request),
    );
    await refresh();
    toast.success(type ? "Event type saved" : "Event type added");
    if (refreshSecret) setNewSecret(refreshSecret);
    else onClose();
  });

  if (newSecret) {
    return (
      <SecretDialog
        title="Save the refresh secret"
        description="It signs each call to the refresh URL, as the standard profile does. Verify with it there."
        secret={newSecret}
        onDone={onClose}
      />
    );
  }
  return (
    <FormDialog
      title={type ? `Edit ${type.name}` : "New event type"}
      description="For the people who write receivers. Events aren't checked against it."
      submitLabel={type ? "Save" : "Add event type"}
      form={form}
      onClose={onClose}
    >
      {!type && (
        <Field label="Name" hint="Words with dots between them." error={form.errorOf("name")}>
          <Input code placeholder="invoice.paid" {...form.register("name")} />
        </Field>
      )}
      <Field label="Description" optional error={form.errorOf("description")}>
        <Textarea rows={2} {...form.register("description")} />
      </Field>
      <Field
        label="Example"
        optional
        hint="An event's data, as JSON. It is kept exactly as typed."
        error={form.errorOf("example")}
      >
        <Textarea code rows={7} {...form.register("example")} />
      </Field>
      <Field
        label="Refresh URL"
        optional
        hint="Asked before each attempt for members that must be new, such as a download link."
        error={form.errorOf("refreshUrl")}
      >
        <Input code inputMode="url" placeholder="https://" {...form.register("refreshUrl")} />
      </Field>
    </FormDialog>
  );
}
