"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useEditForm } from "@/components/api/use-edit-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { plural } from "@/components/ui/format";
import { FormDialog } from "@/components/ui/form-dialog";
import { SecretDialog } from "@/components/ui/secret-dialog";
import { AuthConfigFields } from "./auth-config-fields";
import { editedFields, newFields, valuesOf } from "./auth-config-values";
import type { AuthConfig } from "./use-auth-configs";

export function NewAuthConfigDialog({
  onMade,
  onClose,
}: {
  onMade?: (id: string) => void;
  onClose: () => void;
}): ReactNode {
  const { api } = useTenant();
  const refresh = useRefresh();
  const [generated, setGenerated] = useState<string>();
  const form = useApiForm(valuesOf(), async (values) => {
    const made = await dataOf(api.POST("/auth-configs", { body: newFields(values) }));
    await refresh();
    onMade?.(made.id);
    if (made.value) setGenerated(made.value);
    else onClose();
  });
  if (generated) {
    return (
      <SecretDialog
        title="Save the signing key"
        description="Give it to the receiver, which needs it to check each signature."
        secret={generated}
        onDone={onClose}
      />
    );
  }
  return (
    <FormDialog
      wide
      title="New auth config"
      description="A credential that any of your webhooks can add to its requests. It is stored encrypted."
      submitLabel="Create auth config"
      form={form}
      onClose={onClose}
    >
      <AuthConfigFields form={form} editing={false} />
    </FormDialog>
  );
}

export function EditAuthConfigDialog({ config, onClose }: { config: AuthConfig; onClose: () => void }): ReactNode {
  const { api } = useTenant();
  const refresh = useRefresh();
  const form = useEditForm(config, {
    valuesOf,
    bodyOf: editedFields,
    async save(body) {
      await dataOf(api.PATCH("/auth-configs/{id}", { params: { path: { id: config.id } }, body }));
      await refresh();
      toast.success("Auth config saved");
      onClose();
    },
  });
  return (
    <FormDialog
      wide
      title={`Edit ${config.name}`}
      description={`Used by ${plural(config.webhooks.length, "webhook")}. A change holds from the next attempt. To pause them while the value changes, use Rotate.`}
      submitLabel="Save"
      form={form}
      onClose={onClose}
    >
      <AuthConfigFields form={form} editing />
    </FormDialog>
  );
}
