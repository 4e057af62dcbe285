"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { HeldWarning } from "@/components/secrets/rotation-notices";
import { useHoldingRotation } from "@/components/secrets/use-rotations";
import { useTenant } from "@/components/shell/tenant-context";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatShortTime } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Webhook } from "@/components/webhooks/use-webhooks";
import { ReplayCounts } from "./replay-counts";
import { useCount } from "./use-count";
import { recentPresets, useSince } from "./use-since";

function describeRecovery({ status, ordered }: Webhook): string {
  const enabling = status === "ENABLED" ? "" : "enables the webhook, ";
  const order = ordered ? "They go behind what is waiting, oldest first." : "They may arrive in any order.";
  return `Do this once the receiver works again. It ${enabling}sends what is waiting now, and replays the dead letters that are counted below. ${order}`;
}

export function RecoverDialog({ webhook, onClose }: { webhook: Webhook; onClose: () => void }): ReactNode {
  const { api, href } = useTenant();
  const router = useRouter();
  const refresh = useRefresh();
  const rotation = useHoldingRotation(webhook.id);
  // All is the default: one success in the middle of an outage hides when it began.
  const { since, isComplete, controls } = useSince("Dead letters to replay", () => [
    { label: "All" },
    ...recentPresets(),
  ]);
  const path = { id: webhook.id };
  const [counts, countAgainIfChanged] = useCount(
    ["recovery", webhook.id, since],
    () => dataOf(api.GET("/webhooks/{id}/recover", { params: { path, query: { since } } })),
    isComplete,
  );
  const oldest = isComplete && !counts.isFetching && counts.data?.oldestCreatedAt;

  async function recover(): Promise<void> {
    const body = { since, until: counts.data?.countedAt, expectedCount: counts.data?.deadLetters };
    const { replay } = await dataOf(api.POST("/webhooks/{id}/recover", { params: { path }, body })).catch(
      countAgainIfChanged,
    );
    toast.success("Recovery started");
    void refresh();
    if (replay.total > 0) router.push(href(`/webhooks/${webhook.id}/dead-letters?replay=${replay.id}`));
  }

  return (
    <ConfirmDialog
      title={`Recover ${webhook.code}?`}
      description={describeRecovery(webhook)}
      confirmLabel="Recover webhook"
      variant="primary"
      disabled={!isComplete || !counts.isSuccess || counts.isFetching}
      onConfirm={recover}
      onClose={onClose}
    >
      {rotation && <HeldWarning rotation={rotation} />}
      {controls}
      {isComplete && (
        <ReplayCounts query={counts} labels={{ waiting: "Waiting, to send now", deadLetters: "To replay" }} />
      )}
      {oldest && (
        <p className="text-sm text-muted">
          The oldest of these dead letters was published <RelativeTime time={oldest} /> ({formatShortTime(oldest)}).
        </p>
      )}
    </ConfirmDialog>
  );
}
