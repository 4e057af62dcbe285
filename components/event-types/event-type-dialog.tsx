"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dataOf, type Call, type Schemas } from "@/components/api/client";
import { withTypedJson } from "@/components/api/typed-json";
import { useApiForm, type ApiForm } from "@/components/api/use-api-form";
import { useEditForm } from "@/components/api/use-edit-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Textarea } from "@/components/ui/input";
import { SecretDialog } from "@/components/ui/secret-dialog";
import type { EventType } from "./use-event-types";

type Values = Record<"name" | "description" | "example" | "refreshUrl", string>;

function valuesOf(type?: EventType): Values {
  return {
    name: type?.name ?? "",
    description: type?.description ?? "",
    example: type?.example ?? "",
    refreshUrl: type?.refreshUrl ?? "",
  };
}

function bodyOf({ description, example, refreshUrl }: Values) {
  return { description, example: example.trim() || "null", refreshUrl: refreshUrl.trim() || null };
}

/** The example is JSON text, and is sent as it was typed. */
function bodySerializer(body: { example?: unknown } = {}): string {
  return typeof body.example === "string" ? withTypedJson(body, "example", body.example) : JSON.stringify(body);
}

/** What follows a save: the dialog closes, unless there is a new refresh secret to show. */
function useSaving(doneMessage: string, onClose: () => void) {
  const refresh = useRefresh();
  const [newSecret, setNewSecret] = useState<string>();
  async function finish(call: Call<Pick<Schemas["SavedEventType"], "refreshSecret">>): Promise<void> {
    const { refreshSecret } = await dataOf(call);
    await refresh();
    toast.success(doneMessage);
    if (refreshSecret) setNewSecret(refreshSecret);
    else onClose();
  }
  return { finish, newSecret };
}

export function NewEventTypeDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { api } = useTenant();
  const { finish, newSecret } = useSaving("Event type added", onClose);
  const form = useApiForm(valuesOf(), (values) =>
    finish(api.POST("/event-types", { body: { name: values.name, ...bodyOf(values) }, bodySerializer })),
  );
  return <EventTypeDialog form={form} newSecret={newSecret} onClose={onClose} />;
}

export function EditEventTypeDialog({ type, onClose }: { type: EventType; onClose: () => void }): ReactNode {
  const { api } = useTenant();
  const { finish, newSecret } = useSaving("Event type saved", onClose);
  const params = { path: { id: type.id } };
  const form = useEditForm(type, {
    valuesOf,
    bodyOf,
    save: (body) => finish(api.PATCH("/event-types/{id}", { params, body, bodySerializer })),
  });
  return <EventTypeDialog type={type} form={form} newSecret={newSecret} onClose={onClose} />;
}

interface EventTypeDialogProps {
  type?: EventType;
  form: ApiForm<Values>;
  newSecret: string | undefined;
  onClose: () => void;
}

function EventTypeDialog({ type, form, newSecret, onClose }: EventTypeDialogProps): ReactNode {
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
      description={
        type?.isPlatformType
          ? "The platform describes this type. Its refresh URL is this tenant's own."
          : "For the people who write receivers. Events aren't checked against it."
      }
      submitLabel={type ? "Save" : "Add event type"}
      form={form}
      onClose={onClose}
    >
      {!type && (
        <Field label="Name" hint="Words with a dot, / or : between them." error={form.errorOf("name")}>
          <Input code placeholder="invoice.paid" {...form.register("name")} />
        </Field>
      )}
      {!type?.isPlatformType && (
        <>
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
        </>
      )}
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
