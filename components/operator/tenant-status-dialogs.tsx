"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useRefreshMe } from "@/components/shell/use-me";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

type Tenant = Schemas["Tenant"];

interface DialogProps {
  tenant: Tenant;
  onClose: () => void;
}

function useSetStatus({ id }: Tenant, status: Tenant["status"], doneMessage: string): () => Promise<void> {
  const refresh = useRefresh();
  return async () => {
    await dataOf(accountApi.PATCH("/tenants/{id}", { params: { path: { id } }, body: { status } }));
    await refresh();
    toast.success(doneMessage);
  };
}

export function SuspendTenantDialog({ tenant, onClose }: DialogProps): ReactNode {
  return (
    <ConfirmDialog
      title={`Suspend ${tenant.name}?`}
      description="Its people, portals and keys are refused at once, and nothing is sent to its webhooks. What you publish and what its sources receive is still stored, and waits until you resume it."
      confirmLabel="Suspend tenant"
      onConfirm={useSetStatus(tenant, "SUSPENDED", "Tenant suspended")}
      onClose={onClose}
    />
  );
}

export function ResumeTenantDialog({ tenant, onClose }: DialogProps): ReactNode {
  return (
    <ConfirmDialog
      title={`Resume ${tenant.name}?`}
      description="Its people, portals and keys work again, and every delivery that has waited is sent now."
      confirmLabel="Resume tenant"
      variant="primary"
      onConfirm={useSetStatus(tenant, "ACTIVE", "Tenant resumed")}
      onClose={onClose}
    />
  );
}

export function DeleteTenantDialog({ tenant, onClose, onDeleted }: DialogProps & { onDeleted: () => void }): ReactNode {
  const refresh = useRefresh();
  const refreshMe = useRefreshMe();
  const [typed, setTyped] = useState("");
  async function remove(): Promise<void> {
    await dataOf(accountApi.DELETE("/tenants/{id}", { params: { path: { id: tenant.id } } }));
    onDeleted();
    toast.success("Tenant deleted");
    // The sidebar may be on this tenant, and moves first.
    await refreshMe();
    await refresh();
  }
  return (
    <ConfirmDialog
      title={`Delete ${tenant.name}?`}
      description="Its people, portals, keys and sources stop working at once, and what waits is never sent. Then its webhooks, secrets, events and history are erased. This can't be undone."
      confirmLabel="Delete tenant"
      disabled={typed.trim().toLowerCase() !== tenant.slug.toLowerCase()}
      onConfirm={remove}
      onClose={onClose}
    >
      <Field label={`Type ${tenant.slug} to confirm`}>
        <Input code value={typed} onChange={({ target }) => setTyped(target.value)} />
      </Field>
    </ConfirmDialog>
  );
}
