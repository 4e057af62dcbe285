"use client";

import { RotateCcw } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import type { Delivery } from "./use-deliveries";

const LABELS: Partial<Record<Delivery["status"], string>> = {
  FAILED: "Replay",
  SUCCESS: "Send again",
  RETRY_FAILED: "Retry now",
};

const OBSTACLES: Partial<Record<Delivery["webhookStatus"], string>> = {
  DISABLED: "Enable the webhook first.",
  DELETED: "Its webhook was deleted.",
};

export function ReplayButton({ delivery, ...look }: { delivery: Delivery } & ComponentProps<typeof Button>): ReactNode {
  const { can } = useTenant();
  const { id, attempts, status, webhookStatus } = delivery;
  const replay = useAction(
    (api) =>
      dataOf(api.POST("/deliveries/{id}/replay", { params: { path: { id } }, body: { expectedAttempts: attempts } })),
    webhookStatus === "PAUSED" ? "It will be sent when the webhook is resumed" : "Sending it again",
  );
  const label = LABELS[status];
  const obstacle = OBSTACLES[webhookStatus];
  if (!label || !can("manage")) return null;
  return (
    <Button
      icon={RotateCcw}
      disabled={Boolean(obstacle)}
      title={obstacle}
      busy={replay.isPending}
      onClick={() => replay.mutate()}
      {...look}
    >
      {label}
    </Button>
  );
}
