"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { ROW_LINK } from "./table";

/** The id of the row whose drawer is open. It is in the address, so Back closes the drawer and the link can be shared. */
export function useOpenRow(parameter: string): [id: string | null, open: (id: string | null) => void] {
  const [id, setId] = useQueryState(parameter, { history: "push" });
  return [id, (next) => void setId(next)];
}

/** Makes its table row open a drawer. It is a real link, so it also opens in a new tab. */
export function OpenRowLink({
  parameter,
  id,
  children,
}: {
  parameter: string;
  id: string;
  children: ReactNode;
}): ReactNode {
  const [, open] = useOpenRow(parameter);
  const search = new URLSearchParams(useSearchParams());
  search.set(parameter, id);
  return (
    <a
      href={`${usePathname()}?${search}`}
      className={ROW_LINK}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        open(id);
      }}
    >
      {children}
    </a>
  );
}
