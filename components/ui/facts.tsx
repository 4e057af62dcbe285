import type { ReactNode } from "react";
import { cn } from "./class-names";

/** A grid of labelled values. */
export function Facts({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return <dl className={cn("grid grid-cols-2 gap-x-6 gap-y-4", className)}>{children}</dl>;
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="mb-0.5 text-xs text-muted">{label}</dt>
      <dd className="text-sm wrap-anywhere">{children}</dd>
    </div>
  );
}
