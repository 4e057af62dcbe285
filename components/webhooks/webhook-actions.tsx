"use client";

import { Ban, Ellipsis, History, LifeBuoy, Pause, Play, Send, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useRefresh } from "@/components/api/use-tenant-query";
import { PublishDialog } from "@/components/events/publish-dialog";
import { BackfillDialog } from "@/components/replays/backfill-dialog";
import { HeldWarning } from "@/components/secrets/rotation-notices";
import { useHoldingRotation } from "@/components/secrets/use-rotations";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatCapped } from "@/components/ui/format";
import { Menu, MenuItem } from "@/components/ui/menu";
import { HEALTH_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import type { Webhook } from "./use-webhooks";

const TOGGLES = {
  ENABLED: { label: "Pause", icon: Pause, to: "PAUSED" },
  PAUSED: { label: "Resume", icon: Play, to: "ENABLED" },
  DISABLED: { label: "Enable", icon: Play, to: "ENABLED" },
} as const;

export function WebhookActions({ webhook, onRecover }: { webhook: Webhook; onRecover: () => void }): ReactNode {
  const { api, can, href } = useTenant();
  const router = useRouter();
  const refresh = useRefresh();
  const [dialog, setDialog] = useState<"publish" | "resume" | "backfill" | "disable" | "delete">();
  const close = (): void => setDialog(undefined);
  const params = { path: { id: webhook.id } };
  const setStatus = (status: Webhook["status"]): Promise<Webhook> =>
    dataOf(api.PATCH("/webhooks/{id}", { params, body: { status } }));
  const toggle = TOGGLES[webhook.status];
  const toggling = useAction(() => setStatus(toggle.to));
  const rotation = useHoldingRotation(webhook.id);
  const { waiting } = webhook.health;
  const backlog =
    waiting === 0
      ? "Nothing is waiting."
      : waiting === 1
        ? "1 waiting delivery becomes a dead letter."
        : `${formatCapped(waiting, HEALTH_COUNT_CAP)} waiting deliveries become dead letters.`;

  async function remove(): Promise<void> {
    await dataOf(api.DELETE("/webhooks/{id}", { params }));
    toast.success("Webhook deleted");
    router.replace(href("/webhooks"));
  }

  if (!can("manage")) return null;
  return (
    <>
      {can("publish") && (
        <Button variant="primary" icon={Send} onClick={() => setDialog("publish")}>
          Publish an event
        </Button>
      )}
      <Button
        icon={toggle.icon}
        busy={toggling.isPending}
        onClick={() => (rotation ? setDialog("resume") : toggling.mutate())}
      >
        {toggle.label}
      </Button>
      <Menu trigger={<Button size="icon" icon={Ellipsis} aria-label="More actions" className="size-8" />}>
        <MenuItem icon={LifeBuoy} onSelect={onRecover}>
          Recover
        </MenuItem>
        <MenuItem
          icon={History}
          disabled={webhook.status === "DISABLED"}
          title={webhook.status === "DISABLED" ? "Enable the webhook first." : undefined}
          onSelect={() => setDialog("backfill")}
        >
          Backfill
        </MenuItem>
        <MenuItem icon={Ban} disabled={webhook.status === "DISABLED"} onSelect={() => setDialog("disable")}>
          Disable
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => setDialog("delete")}>
          Delete
        </MenuItem>
      </Menu>
      {dialog === "publish" && <PublishDialog webhook={webhook} onClose={close} />}
      {dialog === "backfill" && <BackfillDialog webhook={webhook} onClose={close} />}
      {dialog === "resume" && (
        <ConfirmDialog
          title={`Resume ${webhook.code}?`}
          description="All that waits goes out now."
          confirmLabel="Resume anyway"
          onConfirm={() => setStatus("ENABLED").then(refresh)}
          onClose={close}
        >
          {rotation && <HeldWarning rotation={rotation} />}
        </ConfirmDialog>
      )}
      {dialog === "disable" && (
        <ConfirmDialog
          title={`Disable ${webhook.code}?`}
          description={`${backlog} Every new event becomes a dead letter until you enable it. To hold deliveries instead, pause it.`}
          confirmLabel="Disable webhook"
          onConfirm={() => setStatus("DISABLED").then(refresh)}
          onClose={close}
        />
      )}
      {dialog === "delete" && (
        <ConfirmDialog
          title={`Delete ${webhook.code}?`}
          description={`${backlog} Its history stays readable, but nothing in it can be replayed. This can't be undone.`}
          confirmLabel="Delete webhook"
          onConfirm={remove}
          onClose={close}
        />
      )}
    </>
  );
}
