"use client";

import { useState, type ReactNode } from "react";

export interface RowSelection<Row> {
  /** The rows on screen that may be ticked. */
  selectable: Row[];
  /** Those of them that are. */
  selected: Row[];
  /** All that were ticked, also on other pages: new rows push old ones there. */
  ids: string[];
  nameOf: (row: Row) => string;
  /** Decides for the rows on screen, and leaves the others as they are. */
  set: (rows: readonly Row[]) => void;
  clear: () => void;
}

/** `scope` names the list, such as by its filter. A selection doesn't outlive it. */
export function useRowSelection<Row extends { id: string }>(
  selectable: Row[],
  scope: string,
  nameOf: (row: Row) => string,
): RowSelection<Row> {
  const [ticked, setTicked] = useState({ scope, ids: [] as string[] });
  if (ticked.scope !== scope) setTicked({ scope, ids: [] });
  const { ids } = ticked;
  const elsewhere = ids.filter((id) => !selectable.some((row) => row.id === id));
  return {
    selectable,
    selected: selectable.filter(({ id }) => ids.includes(id)),
    ids,
    nameOf,
    set: (rows) => setTicked({ scope, ids: [...elsewhere, ...rows.map(({ id }) => id)] }),
    clear: () => setTicked({ scope, ids: [] }),
  };
}

interface SelectBoxProps {
  label: string;
  checked: boolean;
  partly?: boolean;
  onChange: (checked: boolean) => void;
}

/** Fills its table cell, so that a near miss doesn't open the row. */
export function SelectBox({ label, checked, partly = false, onChange }: SelectBoxProps): ReactNode {
  return (
    <label className="absolute inset-0 z-1 flex cursor-pointer items-center pl-3 sm:pl-4">
      <input
        type="checkbox"
        aria-label={label}
        className="size-4 cursor-pointer accent-accent"
        checked={checked}
        ref={(input) => {
          if (input) input.indeterminate = partly;
        }}
        onChange={({ target }) => onChange(target.checked)}
      />
    </label>
  );
}
