import type { ReactNode } from "react";
import type { Schemas } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/class-names";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { explainError } from "@/lib/wire/delivery-errors";

const SHOWN = 6;

interface Entry {
  name: string;
  note?: string;
  count: number;
  /** The history's filter for it. */
  filter: Record<string, string>;
}

export function Rankings({ stats: { byError, byEventType } }: { stats: Schemas["Stats"] }): ReactNode {
  // The links have no `from`: a delivery that was tried in this period may have been made before it.
  const types = byEventType.map(({ eventType, delivered, failedAttempts }) => ({
    name: eventType,
    note: failedAttempts > 0 ? `${formatCount(failedAttempts)} failed` : undefined,
    count: delivered + failedAttempts,
    filter: { event: eventType },
  }));
  const errors = byError.map(({ error, attempts }) => ({
    name: error,
    note: explainError(error).cause,
    count: attempts,
    filter: { error },
  }));
  return (
    <div className="grid grid-cols-1 gap-3 md:grid-cols-2">
      <Ranking title="Top event types" entries={types} bar="bg-accent-soft" none="Nothing was sent in this period." />
      <Ranking title="Top errors" entries={errors} bar="bg-danger-soft" none="No attempt failed in this period." />
    </div>
  );
}

function Ranking({
  title,
  entries,
  bar,
  none,
}: {
  title: string;
  entries: Entry[];
  bar: string;
  none: string;
}): ReactNode {
  const { href } = useTenant();
  const most = Math.max(1, ...entries.map(({ count }) => count));
  if (entries.length === 0) return <Card title={title} description={none} />;
  return (
    <Card title={title} actions={<span className="text-xs text-muted">Attempts</span>} className="gap-3">
      <ol aria-label={title} className="space-y-1">
        {entries.slice(0, SHOWN).map(({ name, note, count, filter }) => (
          <li key={name}>
            <Link
              href={href(`/history?${new URLSearchParams(filter)}`)}
              className="relative isolate flex h-8 items-center gap-2 rounded-md px-2 text-sm hover:bg-hover"
            >
              <span
                className={cn("absolute inset-y-0 left-0 -z-1 min-w-1 rounded-md", bar)}
                style={{ width: `${(count / most) * 100}%` }}
              />
              <span className="max-w-3/4 shrink-0 truncate font-medium">{name}</span>{" "}
              <span title={note} className="flex-1 truncate text-xs text-muted">
                {note}
              </span>{" "}
              <span className="tabular-nums">{formatCount(count)}</span>
            </Link>
          </li>
        ))}
      </ol>
    </Card>
  );
}
