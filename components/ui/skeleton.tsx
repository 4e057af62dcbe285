import type { ReactNode } from "react";
import { cn } from "./class-names";

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div data-loading className={cn("h-3.5 animate-pulse rounded-sm bg-hover", className)} />;
}

export function RowsSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="overflow-hidden rounded-lg border">
      <div className="h-9 bg-sunken" />
      {["w-2/5", "w-1/4", "w-1/3", "w-1/5"].map((width) => (
        <div key={width} className="flex h-11 items-center gap-6 border-t px-4">
          <Skeleton className="w-20" />
          <Skeleton className={width} />
          <Skeleton className="ml-auto w-16" />
        </div>
      ))}
    </div>
  );
}
