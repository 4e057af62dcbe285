"use client";

import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { toast } from "sonner";
import { dataOf, type Schemas } from "@/components/api/client";
import { useEditForm } from "@/components/api/use-edit-form";
import { ProfileOptions } from "@/components/profiles/profile-options";
import { useProfiles } from "@/components/profiles/use-profiles";
import { useTenant } from "@/components/shell/tenant-context";
import { useRefreshMe } from "@/components/shell/use-me";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy-button";
import { Fact, Facts } from "@/components/ui/facts";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { LeaveTenant } from "./leave-tenant";

type Body = Pick<Schemas["Tenant"], "name" | "brand" | "defaultProfile" | "apiVersion" | "contactEmails">;
type Values = Omit<Body, "contactEmails"> & { contactEmails: string };

function valuesOf({ name, brand, defaultProfile, apiVersion, contactEmails }: Body): Values {
  return { name, brand, defaultProfile, apiVersion, contactEmails: contactEmails.join(", ") };
}

export function TenantTab(): ReactNode {
  const { id, slug, externalId } = useTenant();
  return (
    <div className="flex max-w-2xl flex-col gap-6">
      <TenantForm />
      <Card title="Identifiers" description="They name this tenant in addresses and in the API.">
        <Facts className="max-sm:grid-cols-1">
          <Fact label="Slug">
            <Copyable text={slug} label="slug" />
          </Fact>
          <Fact label="Id">
            <Copyable text={id} label="id" />
          </Fact>
          {externalId !== null && (
            <Fact label="External id">
              <Copyable text={externalId} label="external id" />
            </Fact>
          )}
        </Facts>
      </Card>
      <LeaveTenant />
    </div>
  );
}

function TenantForm(): ReactNode {
  const tenant = useTenant();
  const refreshMe = useRefreshMe();
  const form = useEditForm<Body & { revision: string }, Values, Body>(tenant, {
    valuesOf,
    bodyOf: (values) => ({ ...values, contactEmails: values.contactEmails.split(/[\s,;]+/).filter(Boolean) }),
    async save(body) {
      const saved = await dataOf(tenant.api.PATCH("/tenants/{id}", { params: { path: { id: tenant.id } }, body }));
      await refreshMe();
      toast.success("Tenant saved");
      return saved;
    },
  });
  useLeaveWarning(form.unsaved);
  const profiles = useProfiles();
  const mayEdit = tenant.can("manage") && tenant.can("staff");
  const { register, errorOf } = form;
  const [brand, profile] = useWatch({ control: form.control, name: ["brand", "defaultProfile"] });

  return (
    <Card title="Name and defaults" description="Defaults apply to new webhooks and events. Existing ones keep theirs.">
      <form noValidate onSubmit={form.submit}>
        <fieldset disabled={!mayEdit} className="grid min-w-0 gap-4 sm:grid-cols-2">
          <Field label="Name" hint="Shown in the console and in e-mail." error={errorOf("name")}>
            <Input autoComplete="off" {...register("name")} />
          </Field>
          <Field label="Brand" hint={`Names the headers, as in X-${brand.trim()}-Signature.`} error={errorOf("brand")}>
            <Input code {...register("brand")} />
          </Field>
          <Field label="Default profile" hint={profiles.get(profile)?.description} error={errorOf("defaultProfile")}>
            <Select {...register("defaultProfile")}>
              <ProfileOptions chosen={profile} />
            </Select>
          </Field>
          <Field
            label="API version"
            hint="Kept on each event that names none. The callback profile sends it."
            error={errorOf("apiVersion")}
          >
            <Input code {...register("apiVersion")} />
          </Field>
          <Field
            label="Contacts"
            hint="E-mail addresses, with commas between. They get the notices, as owners and admins do."
            error={errorOf("contactEmails")}
            className="col-span-full"
          >
            <Input autoComplete="off" {...register("contactEmails")} />
          </Field>
          {form.failure && (
            <Callout tone="danger" className="col-span-full">
              {form.failure}
            </Callout>
          )}
          {mayEdit && (
            <Button type="submit" variant="primary" busy={form.busy} className="col-span-full justify-self-start">
              Save changes
            </Button>
          )}
        </fieldset>
      </form>
    </Card>
  );
}
