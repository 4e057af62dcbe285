"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefreshMe } from "@/components/shell/use-me";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { slugFor } from "@/lib/accounts/access/tenant-names";

export function NewTenantDialog({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const refreshMe = useRefreshMe();
  const form = useApiForm({ name: "", slug: "" }, async (body) => {
    const { slug } = await dataOf(accountApi.POST("/tenants", { body }));
    await refreshMe();
    router.push(`/t/${slug}/settings/members`);
  });

  function suggestSlug(): void {
    if (!form.getFieldState("slug").isDirty) form.resetField("slug", { defaultValue: slugFor(form.getValues("name")) });
  }

  return (
    <FormDialog
      title="New tenant"
      description="It starts empty. You can invite its people next."
      submitLabel="Create tenant"
      form={form}
      onClose={onClose}
    >
      <Field label="Name" error={form.errorOf("name")}>
        <Input autoComplete="off" {...form.register("name", { onChange: suggestSlug })} />
      </Field>
      <Field
        label="Slug"
        hint="Names it in addresses and in the API, in lower case. It can't be changed later."
        error={form.errorOf("slug")}
      >
        <Input code {...form.register("slug")} />
      </Field>
    </FormDialog>
  );
}
