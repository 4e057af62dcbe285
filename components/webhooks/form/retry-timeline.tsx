import type { ReactNode } from "react";
import { Section } from "@/components/ui/card";
import { formatSeconds, plural } from "@/components/ui/format";
import { retryJitter, retryWaits, type RetrySettings } from "@/lib/wire/retry-policies";

const STEP =
  "relative flex items-center gap-3 py-1 before:absolute before:inset-y-0 before:left-[3.5px] before:w-px before:bg-line-strong first:before:top-1/2 last:before:bottom-1/2";

export function RetryTimeline({ settings }: { settings: RetrySettings }): ReactNode {
  const waits = retryWaits(settings);
  const elapsedAfter = (count: number): number => waits.slice(0, count).reduce((sum, wait) => sum + wait, 0);
  const [least, greatest] = retryJitter(settings.retryPolicy);
  const span = `over ${least === greatest ? "" : "about "}${formatSeconds(elapsedAfter(waits.length))}`;
  return (
    <Section
      title="If it fails"
      description={waits.length > 0 ? `${plural(waits.length + 1, "attempt")} ${span}.` : "One attempt, with no retry."}
    >
      <ol aria-label="Retry timeline" className="rounded-lg border bg-sunken px-4 py-2.5 text-xs tabular-nums">
        {[0, ...waits].map((wait, index) => (
          <li key={index} className={STEP}>
            <span className="relative size-2 rounded-full border-2 border-accent-ink bg-surface" />
            <span className="w-18 font-medium">Attempt {index + 1}</span>
            <span className="flex-1 text-muted">{index === 0 ? "at once" : `${formatSeconds(wait)} later`}</span>
            {index > 0 && <span className="text-muted">at {formatSeconds(elapsedAfter(index))}</span>}
          </li>
        ))}
        <li className={STEP}>
          <span className="relative size-2 rounded-xs bg-danger" />
          <span className="w-18 font-medium">Dead letter</span>
          <span className="text-muted">can be replayed for 30 days</span>
        </li>
      </ol>
    </Section>
  );
}
