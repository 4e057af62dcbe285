"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatShortTime, plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { ReplayCounts } from "./replay-counts";
import { useCount } from "./use-count";
import { recentPresets, useSince } from "./use-since";

const THE_BEGINNING = new Date(0).toISOString();

interface BackfillDialogProps {
  webhook: { id: string; code: string };
  /** When the event was published that it is offered for. */
  eventTime?: string;
  onClose: () => void;
}

export function BackfillDialog({ webhook, eventTime, onClose }: BackfillDialogProps): ReactNode {
  const { api, href } = useTenant();
  const router = useRouter();
  const refresh = useRefresh();
  const choice = useSince("Events to send", () => [
    ...(eventTime ? [{ label: "From this event on", since: eventTime }] : []),
    ...recentPresets(),
    { label: "All" },
  ]);
  const { since = THE_BEGINNING, isComplete } = choice;
  const params = { path: { id: webhook.id } };
  const [preview, countAgainIfChanged] = useCount(
    ["backfill", webhook.id, since],
    () => dataOf(api.POST("/webhooks/{id}/backfill/preview", { params, body: { since } })),
    isComplete,
  );
  const counts = isComplete && preview.isSuccess && !preview.isFetching ? preview.data : undefined;
  const oldest = counts?.oldestCreatedAt;

  async function start(): Promise<void> {
    const body = { since, until: counts?.countedAt, expectedCount: counts?.count };
    const { id } = await dataOf(api.POST("/webhooks/{id}/backfill", { params, body })).catch(countAgainIfChanged);
    void refresh();
    router.push(href(`/webhooks/${webhook.id}?replay=${id}`));
  }

  return (
    <ConfirmDialog
      title={`Backfill ${webhook.code}?`}
      description="It gets the stored events that it subscribes to now and never had. They go out behind live traffic, oldest first, though only an ordered webhook is sure to get them in that order."
      confirmLabel={counts?.count ? `Send ${plural(counts.count, "event")}` : "Send"}
      variant="primary"
      disabled={!counts?.count}
      onConfirm={start}
      onClose={onClose}
    >
      {choice.controls}
      {isComplete && <ReplayCounts query={preview} labels={{ count: "To send" }} />}
      {oldest && (
        <p className="text-sm text-muted">
          The oldest was published <RelativeTime time={oldest} /> ({formatShortTime(oldest)}).
        </p>
      )}
    </ConfirmDialog>
  );
}
