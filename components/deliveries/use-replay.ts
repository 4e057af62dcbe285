import { dataOf } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useTenant } from "@/components/shell/tenant-context";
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

interface ReplayOffer {
  label: string;
  obstacle: string | undefined;
  busy: boolean;
  start: () => void;
}

/** How this delivery can be sent once more. Null while it is on its way, and for a viewer. */
export function useReplay({ id, attempts, status, webhookStatus }: Delivery): ReplayOffer | null {
  const { can } = useTenant();
  const replay = useAction(
    (api) =>
      dataOf(api.POST("/deliveries/{id}/replay", { params: { path: { id } }, body: { expectedAttempts: attempts } })),
    webhookStatus === "PAUSED" ? "It will be sent when the webhook is resumed" : "Sending it again",
  );
  const label = LABELS[status];
  if (!label || !can("manage")) return null;
  return { label, obstacle: OBSTACLES[webhookStatus], busy: replay.isPending, start: () => replay.mutate() };
}
