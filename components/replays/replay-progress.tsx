"use client";

import { X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { allPages, dataOf } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { WAIT_REASONS } from "@/components/deliveries/wait-reasons";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatCount, plural } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { ProgressBar } from "@/components/ui/progress-bar";
import { useFollowedReplay } from "./use-followed-replay";

const STATES = {
  RUNNING: { tone: "accent", title: "Replaying", note: "It goes on if you leave this page." },
  COMPLETED: { tone: "success", title: "Replay finished", note: "The history shows how each one fared." },
  INCOMPLETE: { tone: "warning", title: "Replay cut short", note: "Not all were sent." },
  CANCELLED: { tone: "neutral", title: "Replay cancelled", note: "Those still go out. The rest stay dead letters." },
} as const;

/** The tenant's running replays, whoever started them. One that ends stays until it is dismissed. */
export function ReplayProgressList(): ReactNode {
  const [followed, follow] = useFollowedReplay();
  const [shown, setShown] = useState<string[]>([]);
  const [dismissed, setDismissed] = useState<string[]>([]);
  const running = useTenantQuery(
    ["replays", "running"],
    (api) => allPages((page) => api.GET("/replays", { params: { query: { ...page, status: "RUNNING" } } })),
    { live: true },
  );
  const fresh = running.isFetchedAfterMount ? (running.data?.data ?? []) : [];
  const known = [...new Set([...shown, ...(followed ? [followed] : []), ...fresh.map(({ id }) => id)])];
  if (known.length > shown.length) setShown(known);

  function dismiss(id: string): void {
    setDismissed([...dismissed, id]);
    if (id === followed) follow(null);
  }
  return known
    .filter((id) => !dismissed.includes(id))
    .map((id) => <ReplayProgress key={id} id={id} onDismiss={() => dismiss(id)} />);
}

function ReplayProgress({ id, onDismiss }: { id: string; onDismiss: () => void }): ReactNode {
  const { can, href } = useTenant();
  const params = { path: { id } };
  const { data: replay } = useTenantQuery(["replay", id], (api) => dataOf(api.GET("/replays/{id}", { params })), {
    live: ({ status }) => status === "RUNNING",
  });
  const cancelling = useAction((api) => dataOf(api.POST("/replays/{id}/cancel", { params })));
  if (!replay) return null;

  const { status, replayed, total, heldUpBy } = replay;
  const { note, ...look } = STATES[status];
  const action =
    status !== "RUNNING" ? (
      <Button variant="ghost" size="icon" icon={X} aria-label="Dismiss" onClick={onDismiss} />
    ) : (
      can("manage") &&
      replayed < total && (
        <Button busy={cancelling.isPending} onClick={() => cancelling.mutate()}>
          Cancel replay
        </Button>
      )
    );
  return (
    <Callout {...look} action={action} className="mb-4">
      <p className="tabular-nums">
        {formatCount(replayed)} of {plural(total, "dead letter")} queued for delivery. {note}
        {status === "COMPLETED" && replayed < total && " The rest had been replayed already, or had expired."}
      </p>
      {heldUpBy.map(({ webhookId, webhookCode, reason }) => (
        <p key={webhookId} aria-live="off">
          <Link href={href(`/history?webhookId=${webhookId}`)} className="link">
            {webhookCode}
          </Link>
          : {WAIT_REASONS[reason].cause} {WAIT_REASONS[reason].outlook}
        </p>
      ))}
      {status === "RUNNING" && (
        <div className="py-1">
          <ProgressBar label="Replay progress" value={replayed} max={total} />
        </div>
      )}
    </Callout>
  );
}
