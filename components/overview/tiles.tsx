import type { ReactNode } from "react";
import { cn } from "@/components/ui/class-names";
import { formatCapped, formatCount, formatMilliseconds, plural } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { STATS_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { formatLatency, formatRate, type Activity } from "./series";

export function Tiles({
  stats: { totals, successRate, waiting, deadLetters },
  deadLettersHref,
}: {
  stats: Activity;
  deadLettersHref: string;
}): ReactNode {
  const { delivered, failedAttempts, averageDurationMs, maxDurationMs } = totals;
  return (
    <div className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-5">
      <Tile label="Delivered" value={formatCount(delivered)} className="max-md:col-span-2">
        in {plural(delivered + failedAttempts, "attempt")}
      </Tile>
      <Tile label="Success rate" value={formatRate(successRate)}>
        {plural(failedAttempts, "attempt")} failed
      </Tile>
      <Tile label="Average latency" value={formatLatency(averageDurationMs)}>
        {maxDurationMs === null ? "No requests" : `${formatMilliseconds(maxDurationMs)} at worst`}
      </Tile>
      <Tile label="Waiting now" value={formatCapped(waiting, STATS_COUNT_CAP)}>
        Pending or to be retried
      </Tile>
      <Tile label="Dead letters now" value={formatCapped(deadLetters, STATS_COUNT_CAP)}>
        {deadLetters > 0 ? (
          <Link href={deadLettersHref} className="link">
            Review and replay
          </Link>
        ) : (
          "Nothing to replay"
        )}
      </Tile>
    </div>
  );
}

export function Tile({
  label,
  value,
  className,
  children,
}: {
  label: string;
  value: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={label} className={cn("bg-surface p-4", className)}>
      <p className="text-sm text-muted">{label}</p>
      <p className="my-1 text-2xl font-semibold tracking-tight tabular-nums">{value}</p>
      <p className="text-xs text-muted">{children}</p>
    </div>
  );
}
