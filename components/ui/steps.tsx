import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./class-names";

/** Where a person is in a task of several steps. */
export function Steps({ steps, current }: { steps: readonly string[]; current: string }): ReactNode {
  const position = steps.indexOf(current);
  return (
    <ol aria-label="Steps" className="flex items-center gap-2 text-sm">
      {steps.map((step, index) => (
        <li
          key={step}
          aria-current={index === position ? "step" : undefined}
          className="flex items-center gap-2 text-muted not-last:flex-1 not-last:after:h-px not-last:after:flex-1 not-last:after:bg-line-strong aria-[current]:font-medium aria-[current]:text-ink"
        >
          <span
            className={cn(
              "grid size-5 place-items-center rounded-full text-xs font-medium",
              index === position
                ? "bg-button text-button-ink"
                : index < position
                  ? "bg-accent-soft text-accent-ink"
                  : "bg-hover",
            )}
          >
            {index < position ? <Check className="size-3" strokeWidth={3} /> : index + 1}
          </span>
          {step}
        </li>
      ))}
    </ol>
  );
}
