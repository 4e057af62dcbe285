"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { withTypedJson } from "@/components/api/typed-json";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Textarea } from "@/components/ui/input";
import type { EventType } from "./use-event-types";

/** Edits `type`, or adds one. */
export function EventTypeDialog({ type, onClose }: { type?: EventType; onClose: () => void }): ReactNode {
  const { api } = useTenant();
  const refresh = useRefresh();
  const defaults = { name: type?.name ?? "", description: type?.description ?? "", example: type?.example ?? "" };
  const form = useApiForm(defaults, async ({ name, description, example }) => {
    const text = withTypedJson(type ? { description } : { name, description }, "example", example.trim() || "null");
    const request = { body: { name, description }, bodySerializer: () => text };
    await dataOf(
      type
        ? api.PATCH("/event-types/{id}", { params: { path: { id: type.id } }, ...request })
        : api.POST("/event-types", request),
    );
    await refresh();
    toast.success(type ? "Event type saved" : "Event type added");
    onClose();
  });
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
        <Textarea code rows={9} {...form.register("example")} />
      </Field>
    </FormDialog>
  );
}
