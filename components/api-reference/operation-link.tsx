"use client";

import { usePathname } from "next/navigation";
import { createSerializer, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";

const PLACE = { operation: parseAsString, filter: parseAsString.withDefault("") };
const serialize = createSerializer(PLACE);

/** The open operation and the filter, which live in the address. */
export function usePlace(): ReturnType<typeof useQueryStates<typeof PLACE>> {
  return useQueryStates(PLACE);
}

export const OPERATION_TITLE = "operation-title";

export function focusOperation(): void {
  document.getElementById(OPERATION_TITLE)?.focus({ preventScroll: true });
}

interface OperationLinkProps {
  /** Null for the introduction. */
  operation: string | null;
  className: string;
  children: ReactNode;
}

/** A real link, which opens in place without asking the server. */
export function OperationLink({ operation, className, children }: OperationLinkProps): ReactNode {
  const [place, setPlace] = usePlace();
  return (
    <a
      href={serialize(usePathname(), { operation })}
      aria-current={place.operation === operation ? "page" : undefined}
      className={className}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        if (operation === place.operation) focusOperation();
        void setPlace({ operation }, { history: "push", scroll: true });
      }}
    >
      {children}
    </a>
  );
}
