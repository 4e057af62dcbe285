import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useTenant } from "@/components/shell/tenant-context";
import type { Delivery } from "./use-deliveries";
import { WAIT_REASONS } from "./wait-reasons";

interface ReplayOffer {
  label: string;
  obstacle: string | undefined;
  busy: boolean;
  start: () => void;
}

function labelOf({ status, waitReason, webhookStatus }: Delivery): string | undefined {
  if (webhookStatus === "DELETED") return undefined;
  if (waitReason) return waitReason === "retry_time" ? "Retry now" : undefined;
  return status === "FAILED" ? "Replay" : "Send again";
}

/** How this delivery can be sent once more. Null for a viewer, and where asking would change nothing. */
export function useReplay(delivery: Delivery): ReplayOffer | null {
  const { can } = useTenant();
  const replay = useAction(async (api) => {
    const params = { path: { id: delivery.id } };
    const body = { expectedAttempts: delivery.attempts };
    const { waitReason } = await dataOf(api.POST("/deliveries/{id}/replay", { params, body }));
    toast.success(
      waitReason && waitReason !== "sending" ? `It goes ${WAIT_REASONS[waitReason].when}` : "Sending it again",
    );
  });
  const label = labelOf(delivery);
  if (!label || !can("manage")) return null;
  const obstacle = delivery.webhookStatus === "DISABLED" ? "Enable the webhook first." : undefined;
  return { label, obstacle, busy: replay.isPending, start: () => replay.mutate() };
}
