"use client";

import { Pencil, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { SecretMenuItems } from "@/components/secrets/secret-actions";
import type { Secret } from "@/components/secrets/use-secrets";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Dialog, DialogBody, DialogFooter } from "@/components/ui/dialog";
import { plural } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { MenuItem, MenuSeparator, RowMenu } from "@/components/ui/menu";
import { EditAuthConfigDialog } from "./auth-config-dialog";
import type { AuthConfig } from "./use-auth-configs";

export function AuthConfigMenu({ config, secret }: { config: AuthConfig; secret: Secret | undefined }): ReactNode {
  const { can } = useTenant();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = (): void => setDialog(undefined);
  if (!can("manage")) return null;
  return (
    <>
      <RowMenu label={`Actions for ${config.name}`}>
        <MenuItem icon={Pencil} onSelect={() => setDialog("edit")}>
          Edit
        </MenuItem>
        {secret && <SecretMenuItems secret={secret} />}
        <MenuSeparator />
        <MenuItem icon={Trash2} danger onSelect={() => setDialog("delete")}>
          Delete
        </MenuItem>
      </RowMenu>
      {dialog === "edit" && <EditAuthConfigDialog config={config} onClose={close} />}
      {dialog === "delete" && <DeleteDialog config={config} onClose={close} />}
    </>
  );
}

function DeleteDialog({ config, onClose }: { config: AuthConfig; onClose: () => void }): ReactNode {
  const { api, href } = useTenant();
  const refresh = useRefresh();
  if (config.webhooks.length === 0) {
    return (
      <ConfirmDialog
        title={`Delete ${config.name}?`}
        description="No webhook uses it. Its value is erased, and this can't be undone."
        confirmLabel="Delete auth config"
        onConfirm={() =>
          dataOf(api.DELETE("/auth-configs/{id}", { params: { path: { id: config.id } } })).then(refresh)
        }
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog
      title={`${config.name} is in use`}
      description={`Remove it from ${plural(config.webhooks.length, "webhook")} before you delete it.`}
      onClose={onClose}
    >
      <DialogBody>
        <ul className="space-y-1 text-sm">
          {config.webhooks.map(({ id, code }) => (
            <li key={id}>
              <Link href={href(`/webhooks/${id}/settings`)} className="link">
                {code}
              </Link>
            </li>
          ))}
        </ul>
      </DialogBody>
      <DialogFooter>
        <Button onClick={onClose}>Keep it</Button>
      </DialogFooter>
    </Dialog>
  );
}
