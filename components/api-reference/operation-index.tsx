"use client";

import { useEffect, useRef, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/class-names";
import { SearchInput } from "@/components/ui/search-input";
import { METHOD_TONES } from "./method-tone";
import type { Operation } from "./openapi-document";
import { OperationLink, usePlace } from "./operation-link";

const LINK =
  "flex items-start gap-2 rounded-md px-2 py-1.5 text-sm -outline-offset-2 hover:bg-hover aria-[current]:bg-accent-soft aria-[current]:text-accent-ink";

function matches({ method, path, summary, tags, operationId }: Operation, filter: string): boolean {
  const text = [method, `/api/v1${path}`, summary, operationId, ...tags].join(" ").toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

interface OperationIndexProps {
  tags: { name: string }[];
  operations: Operation[];
  className?: string;
}

export function OperationIndex({ tags, operations, className }: OperationIndexProps): ReactNode {
  const [{ filter, operation: open }, setPlace] = usePlace();
  const list = useRef<HTMLDivElement>(null);
  // A deep link may name an operation that is far down the list.
  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (current) list.current?.scrollTo({ top: current.offsetTop - list.current.clientHeight / 2 });
  }, []);
  // Closing an operation removes what had the focus, which returns to that operation's link.
  const lastOpened = useRef<HTMLElement>(null);
  useEffect(() => {
    if (open) lastOpened.current = list.current?.querySelector("[aria-current]") ?? null;
    else if (document.activeElement === document.body) lastOpened.current?.focus();
  }, [open]);

  const found = operations.filter((operation) => matches(operation, filter));
  const groups = tags
    .map(({ name }) => ({ name, members: found.filter((operation) => operation.tags.includes(name)) }))
    .filter(({ members }) => members.length > 0);
  return (
    <nav aria-label="Operations" className={cn("flex min-w-0 flex-col gap-2", className)}>
      <SearchInput label="Filter operations" value={filter} onChange={(text) => void setPlace({ filter: text })} />
      <div ref={list} className="relative min-h-0 space-y-4 overflow-y-auto max-md:rounded-lg max-md:border max-md:p-2">
        <OperationLink operation={null} className={cn(LINK, "max-md:hidden")}>
          Introduction
        </OperationLink>
        {groups.map(({ name, members }) => (
          <div key={name}>
            <h2 className="px-2 pb-1 text-xs font-semibold text-muted">{name}</h2>
            <ul>
              {members.map(({ operationId, method, summary }) => (
                <li key={operationId}>
                  <OperationLink operation={operationId} className={LINK}>
                    <span className="-my-px flex w-14 shrink-0">
                      <Badge code tone={METHOD_TONES[method]}>
                        {method}
                      </Badge>
                    </span>{" "}
                    {summary}
                  </OperationLink>
                </li>
              ))}
            </ul>
          </div>
        ))}
        {groups.length === 0 && (
          <div role="status" className="space-y-3 px-2 text-sm text-muted">
            <p>No operation matches.</p>
            <Button onClick={() => void setPlace({ filter: "" })}>Clear filter</Button>
          </div>
        )}
      </div>
    </nav>
  );
}
