import type { ReactNode } from "react";

export function ProgressBar({ label, value, max }: { label: string; value: number; max: number }): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      className="h-1.5 overflow-hidden rounded-full bg-accent/15"
    >
      <div
        className="h-full rounded-full bg-accent transition-[width] duration-500"
        style={{ width: `${(100 * value) / Math.max(1, max)}%` }}
      />
    </div>
  );
}
