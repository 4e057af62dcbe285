"use client";

import { KeyRound, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { KeyTable } from "@/components/api-keys/key-table";
import { accountApi, allPages, dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh, useTenantQuery } from "@/components/api/use-tenant-query";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { ListStates } from "@/components/ui/query-states";
import { SecretDialog } from "@/components/ui/secret-dialog";

function revoke(id: string): Promise<unknown> {
  return dataOf(accountApi.DELETE("/platform-keys/{id}", { params: { path: { id } } }));
}

export function PlatformKeysTab(): ReactNode {
  const keys = useTenantQuery(["platform-keys"], (api) =>
    allPages((query) => api.GET("/platform-keys", { params: { query } })),
  );
  const [adding, setAdding] = useState(false);
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New platform key
    </Button>
  );
  return (
    <Section
      title="Platform keys"
      description="Your platform uses one to make tenants and portal links, and to act in any tenant."
      actions={add}
    >
      <ListStates
        query={keys}
        empty={
          <EmptyState icon={KeyRound} title="No platform keys yet" action={add}>
            A system that serves one tenant only is safer with that tenant's own API key.
          </EmptyState>
        }
      >
        {(rows) => (
          <KeyTable
            label="Platform keys"
            keys={rows}
            revoke={revoke}
            effect="Its portal links stop working, and whoever came in through one is signed out."
          />
        )}
      </ListStates>
      {adding && <NewPlatformKeyDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}

function NewPlatformKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const refresh = useRefresh();
  const [key, setKey] = useState<string>();
  const form = useApiForm({ name: "" }, async (body) => {
    setKey((await dataOf(accountApi.POST("/platform-keys", { body }))).key);
    await refresh();
  });
  if (key) {
    return (
      <SecretDialog
        title="Save your platform key"
        description="It is stored hashed, so this is the only time that it can be shown."
        secret={key}
        onDone={onClose}
      >
        <p className="text-sm text-muted">
          To act in a tenant, send it with the header <code className="text-xs text-ink">Hookwright-Tenant: SLUG</code>.
        </p>
      </SecretDialog>
    );
  }
  return (
    <FormDialog
      title="New platform key"
      description="It works in every tenant, and is shown once."
      submitLabel="Create key"
      form={form}
      onClose={onClose}
    >
      <Field label="Name" hint="The system that will use it." error={form.errorOf("name")}>
        <Input placeholder="Production backend" autoComplete="off" {...form.register("name")} />
      </Field>
    </FormDialog>
  );
}
