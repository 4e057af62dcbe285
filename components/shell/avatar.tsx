import type { ReactNode } from "react";
import { cn } from "@/components/ui/class-names";

export function Avatar({ name, round }: { name: string; round?: boolean }): ReactNode {
  return (
    <span
      aria-hidden
      className={cn(
        "grid size-6 shrink-0 place-items-center text-xs font-semibold uppercase",
        round ? "rounded-full bg-line text-ink" : "rounded-md bg-accent-soft text-accent-ink ring-1 ring-accent/20",
      )}
    >
      {[...name][0]}
    </span>
  );
}
