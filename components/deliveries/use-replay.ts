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

/** The `attempts` that each unanswered replay named. The row moves on meanwhile, but trying again must ask the same. */
const unanswered = new Map<string, number>();

function labelOf({ status, waitReason, webhookStatus, dataErasedAt }: Delivery): string | undefined {
  if (webhookStatus === "DELETED" || dataErasedAt) return undefined;
  if (waitReason) return waitReason === "retry_time" ? "Retry now" : undefined;
  return status === "SUCCESS" ? "Send again" : "Replay";
}

/** How this delivery can be sent once more. Null for a viewer, and where asking would change nothing. */
export function useReplay(delivery: Delivery): ReplayOffer | null {
  const { can } = useTenant();
  const replay = useAction(async (api) => {
    const params = { path: { id: delivery.id } };
    const expectedAttempts = unanswered.get(delivery.id) ?? delivery.attempts;
    unanswered.set(delivery.id, expectedAttempts);
    const call = api.POST("/deliveries/{id}/replay", { params, body: { expectedAttempts } });
    const { response } = await call;
    if (response.status < 500) unanswered.delete(delivery.id);
    const { waitReason } = await dataOf(call);
    if (response.headers.has("Idempotent-Replayed")) return;
    toast.success(
      waitReason && waitReason !== "sending" ? `It goes ${WAIT_REASONS[waitReason].when}` : "Sending it again",
    );
  });
  const label = labelOf(delivery);
  if (!label || !can("manage")) return null;
  const obstacle = delivery.webhookStatus === "DISABLED" ? "Enable the webhook first." : undefined;
  return { label, obstacle, busy: replay.isPending, start: () => replay.mutate() };
}
