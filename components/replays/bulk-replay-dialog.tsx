"use client";

import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { plural } from "@/components/ui/format";
import type { operations } from "@/sdk/generated/openapi";
import { ReplayCounts } from "./replay-counts";
import { useCount } from "./use-count";
import { useFollowedReplay } from "./use-followed-replay";

export interface BulkReplay {
  title: string;
  /** Which dead letters, in a sentence. */
  scope: string;
  filter: NonNullable<operations["startReplay"]["requestBody"]>["content"]["application/json"];
}

interface BulkReplayDialogProps extends BulkReplay {
  onStarted: () => void;
  onClose: () => void;
}

export function BulkReplayDialog({ title, scope, filter, onStarted, onClose }: BulkReplayDialogProps): ReactNode {
  const { api } = useTenant();
  const refresh = useRefresh();
  const [, follow] = useFollowedReplay();
  const [preview, countAgainIfChanged] = useCount(["replay", filter], () =>
    dataOf(api.POST("/replays/preview", { body: filter })),
  );
  const counts = preview.isSuccess && !preview.isFetching ? preview.data : undefined;

  async function start(): Promise<void> {
    const body = { ...filter, finishedTo: counts?.countedAt, expectedCount: counts?.count };
    follow((await dataOf(api.POST("/replays", { body })).catch(countAgainIfChanged)).id);
    onStarted();
    void refresh();
  }

  return (
    <ConfirmDialog
      title={title}
      description={`${scope} They go out behind live traffic, each with a fresh retry schedule. Only an ordered webhook is sure to get the oldest first.`}
      confirmLabel={counts?.count ? `Replay ${plural(counts.count, "dead letter")}` : "Replay"}
      variant="primary"
      disabled={!counts?.count}
      onConfirm={start}
      onClose={onClose}
    >
      <ReplayCounts query={preview} labels={{ count: "To replay", webhooks: "Webhooks", skipped: "Skipped" }} />
      {counts && counts.skipped > 0 && (
        <Callout tone="warning">
          Dead letters of a disabled or deleted webhook are skipped, as are those whose data was erased. For a disabled
          webhook, use Recover on its page.
        </Callout>
      )}
    </ConfirmDialog>
  );
}
