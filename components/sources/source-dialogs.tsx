"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useEditForm } from "@/components/api/use-edit-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { FormDialog } from "@/components/ui/form-dialog";
import type { paths } from "@/sdk/generated/openapi";
import type { Source } from "./providers";
import { SourceFields } from "./source-fields";
import { fieldsOf, valuesOf } from "./source-values";

type NewSource = NonNullable<paths["/sources"]["post"]["requestBody"]>["content"]["application/json"];

export function NewSourceDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { api, href } = useTenant();
  const router = useRouter();
  const form = useApiForm(valuesOf(), async (values) => {
    const body = { adapter: values.adapter, ...fieldsOf(values), name: values.name.trim() || undefined } as NewSource;
    const { id } = await dataOf(api.POST("/sources", { body }));
    onClose();
    router.push(href(`/sources/${id}`));
  });
  return (
    <FormDialog
      wide
      title="New source"
      description="You get a URL to give to the provider. Credentials are stored encrypted and never shown again."
      submitLabel="Create source"
      form={form}
      onClose={onClose}
    >
      <SourceFields form={form} />
    </FormDialog>
  );
}

export function EditSourceDialog({ source, onClose }: { source: Source; onClose: () => void }): ReactNode {
  const { api } = useTenant();
  const refresh = useRefresh();
  const form = useEditForm(source, {
    valuesOf,
    bodyOf: fieldsOf,
    async save(body) {
      await dataOf(api.PATCH("/sources/{id}", { params: { path: { id: source.id } }, body }));
      await refresh();
      toast.success("Source saved");
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Edit ${source.name}`}
      description="A change holds from the next request. The URL stays the same."
      submitLabel="Save"
      form={form}
      onClose={onClose}
    >
      <SourceFields form={form} source={source} />
    </FormDialog>
  );
}

export function DeleteSourceDialog({ source, onClose }: { source: Source; onClose: () => void }): ReactNode {
  const { api, href } = useTenant();
  const router = useRouter();
  async function remove(): Promise<void> {
    await dataOf(api.DELETE("/sources/{id}", { params: { path: { id: source.id } } }));
    toast.success("Source deleted");
    router.replace(href("/sources"));
  }
  return (
    <ConfirmDialog
      title={`Delete ${source.name}?`}
      description="Its URL stops working at once, and its credentials are erased. The events that it published stay. This can't be undone."
      confirmLabel="Delete source"
      onConfirm={remove}
      onClose={onClose}
    />
  );
}
