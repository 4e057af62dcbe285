"use client";

import { useState, type ReactNode } from "react";
import { fieldError } from "@/components/api/api-error";
import { dataOf, type Schemas } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { publishCommand } from "@/components/events/sample-event";
import { useTenant } from "@/components/shell/tenant-context";
import { Checkbox } from "@/components/ui/choice";
import { CodeBlock } from "@/components/ui/code-block";
import { Field, FieldGroup } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { SecretDialog } from "@/components/ui/secret-dialog";
import { SCOPES, type Scope } from "@/lib/accounts/access/permissions";

const SCOPE_MEANINGS: Record<Scope, string> = {
  publish: "Publish events.",
  read: "Read configuration and history, but never a secret or a whole URL.",
  manage: "Change webhooks, auth configs and keys, and replay deliveries.",
};

export function NewApiKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { api, can } = useTenant();
  const scopes = SCOPES.filter(can);
  const refresh = useRefresh();
  const [made, setMade] = useState<Schemas["NewApiKey"]>();
  const form = useApiForm({ name: "", scopes }, async (body) => {
    if (body.scopes.length === 0) throw fieldError("scopes", "Choose at least one scope.");
    setMade(await dataOf(api.POST("/api-keys", { body })));
    await refresh();
  });

  if (made) {
    return (
      <SecretDialog
        title="Save your API key"
        description="It is stored hashed, so this is the only time that it can be shown."
        secret={made.key}
        onDone={onClose}
      >
        {made.scopes.includes("publish") && (
          <CodeBlock nowrap title="Command to try it" text={publishCommand(made.key)} />
        )}
      </SecretDialog>
    );
  }
  return (
    <FormDialog
      title="New API key"
      description="It works for this account only, and is shown once."
      submitLabel="Create key"
      form={form}
      onClose={onClose}
    >
      <Field label="Name" hint="The system that will use it." error={form.errorOf("name")}>
        <Input placeholder="Billing service" autoComplete="off" {...form.register("name")} />
      </Field>
      <FieldGroup label="Scopes" error={form.errorOf("scopes")}>
        {scopes.map((scope) => (
          <Checkbox
            key={scope}
            value={scope}
            label={scope}
            description={SCOPE_MEANINGS[scope]}
            {...form.register("scopes")}
          />
        ))}
      </FieldGroup>
    </FormDialog>
  );
}
