"use client";

import { X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { allPages, dataOf, type Schemas } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { WAIT_REASONS } from "@/components/deliveries/wait-reasons";
import { useTenant } from "@/components/shell/tenant-context";
import type { Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatCount, plural } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { ProgressBar } from "@/components/ui/progress-bar";
import { useFollowedReplay } from "./use-followed-replay";

type Kind = Schemas["Replay"]["kind"];

const KINDS = {
  REPLAY: {
    name: "Replay",
    doing: "Replaying",
    item: "dead letter",
    ifCancelled: "The rest stay dead letters.",
    ifFewer: "The rest had been replayed already, or had expired.",
  },
  BACKFILL: {
    name: "Backfill",
    doing: "Backfilling",
    item: "event",
    ifCancelled: "Another backfill would send the rest.",
    ifFewer: "The rest had been sent already, are gone, or no longer suit the webhook.",
  },
};

function stateOf({ kind, status, webhookCode }: Schemas["Replay"]): { tone: Tone; title: string; note: string } {
  const { name, doing, ifCancelled } = KINDS[kind];
  const subject = webhookCode ? `${name} of ${webhookCode}` : name;
  const states = {
    RUNNING: { tone: "accent", title: `${doing} ${webhookCode ?? ""}`, note: "It goes on if you leave this page." },
    COMPLETED: { tone: "success", title: `${subject} finished`, note: "The history shows how each one fared." },
    INCOMPLETE: { tone: "warning", title: `${subject} cut short`, note: "Not all were sent." },
    CANCELLED: { tone: "neutral", title: `${subject} cancelled`, note: `Those still go out. ${ifCancelled}` },
  } as const;
  return states[status];
}

/** The tenant's running replays or backfills, whoever started them. One that ends stays until it is dismissed. */
export function ReplayProgressList({ kind }: { kind: Kind }): ReactNode {
  const [followed, follow] = useFollowedReplay();
  const [shown, setShown] = useState<string[]>([]);
  const [dismissed, setDismissed] = useState<string[]>([]);
  const running = useTenantQuery(
    ["replays", "running", kind],
    (api) => allPages((page) => api.GET("/replays", { params: { query: { ...page, kind, status: "RUNNING" } } })),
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
  const { note, ...look } = stateOf(replay);
  const { name, item, ifFewer } = KINDS[replay.kind];
  const action =
    status !== "RUNNING" ? (
      <Button variant="ghost" size="icon" icon={X} aria-label="Dismiss" onClick={onDismiss} />
    ) : (
      can("manage") &&
      replayed < total && (
        <Button busy={cancelling.isPending} onClick={() => cancelling.mutate()}>
          Cancel {name.toLowerCase()}
        </Button>
      )
    );
  return (
    <Callout {...look} action={action} className="mb-4">
      <p className="tabular-nums">
        {formatCount(replayed)} of {plural(total, item)} queued for delivery. {note}
        {status === "COMPLETED" && replayed < total && ` ${ifFewer}`}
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
          <ProgressBar label={`${name} progress`} value={replayed} max={total} />
        </div>
      )}
    </Callout>
  );
}
