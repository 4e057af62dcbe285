"use client";

import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { cn } from "./class-names";

interface FoldProps {
  title: ReactNode;
  /** What is inside, in a few words. */
  summary?: ReactNode;
  defaultOpen?: boolean;
  /** Holds the fold open, so that an error inside can't be missed. */
  hasError?: boolean;
  children: ReactNode;
}

/** A summary, not a button, opens it, so it still works in a disabled form. */
export function Fold({ title, summary, defaultOpen = false, hasError = false, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(defaultOpen);
  // It stays open once the error is mended: the person is typing in it.
  if (hasError && !open) setOpen(true);
  return (
    <details open={open}>
      <summary
        onClick={(event) => {
          event.preventDefault();
          setOpen(!open);
        }}
        className="flex min-h-12 items-center gap-2 px-4 text-sm -outline-offset-2 select-none hover:bg-sunken"
      >
        <ChevronRight className={cn("size-4 shrink-0 text-muted transition-transform", open && "rotate-90")} />
        <span className="flex items-center gap-2 font-medium whitespace-nowrap">{title}</span>
        <span className="ml-auto truncate pl-2 text-xs text-muted">{summary}</span>
      </summary>
      {open && <div className="flex flex-col gap-4 px-4 pt-2 pb-5">{children}</div>}
    </details>
  );
}

export function FoldList({ children }: { children: ReactNode }): ReactNode {
  return <div className="divide-y overflow-hidden rounded-lg border">{children}</div>;
}
