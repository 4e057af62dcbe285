"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { fieldError } from "@/components/api/api-error";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";
import { useEditForm } from "@/components/api/use-edit-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Textarea } from "@/components/ui/input";

type Tenant = Schemas["Tenant"];
type LimitName = keyof Tenant["limits"];
/** The limits stand by themselves, so that an edit sends only those that were changed. */
type Body = Pick<Tenant, "externalId" | "contactEmails" | "retentionDays" | "metadata"> & Tenant["limits"];

interface Values extends Record<Exclude<keyof Body, LimitName>, string> {
  limits: Record<LimitName, string>;
}

export const LIMIT_LABELS: Record<LimitName, string> = {
  maxWebhooks: "Most webhooks",
  maxEventsPerSecond: "Most events a second",
  maxBytesPerDay: "Most bytes a day",
};
export const LIMIT_NAMES = Object.keys(LIMIT_LABELS) as LimitName[];

function eachLimit<Value>(valueOf: (name: LimitName) => Value): Record<LimitName, Value> {
  return Object.fromEntries(LIMIT_NAMES.map((name) => [name, valueOf(name)])) as Record<LimitName, Value>;
}

function valuesOf({ externalId, contactEmails, retentionDays, limits, metadata = {} }: Tenant): Values {
  return {
    externalId: externalId ?? "",
    contactEmails: contactEmails.join(", "),
    retentionDays: String(retentionDays ?? ""),
    limits: eachLimit((name) => String(limits[name] ?? "")),
    metadata: Object.keys(metadata).length > 0 ? JSON.stringify(metadata, null, 2) : "",
  };
}

function wholeOrNull(field: string, text: string): number | null {
  if (!/^\d*$/.test(text.trim())) throw fieldError(field, "Enter a whole number, in digits alone.");
  return text.trim() === "" ? null : Number(text);
}

function parseMetadata(text: string): Body["metadata"] {
  try {
    return JSON.parse(text.trim() || "{}") as Body["metadata"];
  } catch {
    throw fieldError("metadata", 'Expected a JSON object, such as {"plan": "pro"}.');
  }
}

function bodyOf(values: Values): Body {
  return {
    externalId: values.externalId.trim() || null,
    contactEmails: values.contactEmails.split(/[\s,;]+/).filter(Boolean),
    retentionDays: wholeOrNull("retentionDays", values.retentionDays),
    ...eachLimit((name) => wholeOrNull(`limits.${name}`, values.limits[name])),
    metadata: parseMetadata(values.metadata),
  };
}

export function EditTenantDialog({ tenant, onClose }: { tenant: Tenant; onClose: () => void }): ReactNode {
  const refresh = useRefresh();
  const form = useEditForm(tenant, {
    valuesOf,
    bodyOf,
    async save({ maxWebhooks, maxEventsPerSecond, maxBytesPerDay, ...fields }) {
      const body = { ...fields, limits: { maxWebhooks, maxEventsPerSecond, maxBytesPerDay } };
      await dataOf(accountApi.PATCH("/tenants/{id}", { params: { path: { id: tenant.id } }, body }));
      await refresh();
      toast.success("Tenant saved");
      onClose();
    },
  });
  const { register, errorOf } = form;
  const number = { inputMode: "numeric", autoComplete: "off", placeholder: "The installation's" } as const;
  return (
    <FormDialog
      title={`Edit ${tenant.name}`}
      description="Its name and defaults are in its own settings."
      submitLabel="Save changes"
      form={form}
      onClose={onClose}
      wide
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="External id" hint="Your own id for it. Letter case counts." error={errorOf("externalId")}>
          <Input code {...register("externalId")} />
        </Field>
        <Field
          label="Retention in days"
          hint="Successful history that is older is erased within minutes."
          error={errorOf("retentionDays")}
        >
          <Input {...number} {...register("retentionDays")} />
        </Field>
      </div>
      <Field
        label="Contact e-mails"
        hint="They get its notices. Put commas between them."
        error={errorOf("contactEmails")}
      >
        <Input inputMode="email" autoComplete="off" {...register("contactEmails")} />
      </Field>
      <div className="grid gap-4 sm:grid-cols-3">
        {LIMIT_NAMES.map((name) => (
          <Field key={name} label={LIMIT_LABELS[name]} error={errorOf(`limits.${name}`)}>
            <Input {...number} {...register(`limits.${name}`)} />
          </Field>
        ))}
      </div>
      <Field label="Metadata" hint="A JSON object. The tenant's own people never see it." error={errorOf("metadata")}>
        <Textarea code rows={5} {...register("metadata")} />
      </Field>
    </FormDialog>
  );
}
