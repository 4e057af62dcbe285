"use client";

import { useState, type ReactNode } from "react";

export interface RowSelection<Row> {
  /** Only rows that are on screen, so that nothing unseen is acted on. */
  selected: Row[];
  nameOf: (row: Row) => string;
  set: (rows: readonly Row[]) => void;
}

export function useRowSelection<Row extends { id: string }>(
  rows: readonly Row[],
  nameOf: (row: Row) => string,
): RowSelection<Row> {
  const [ids, setIds] = useState(new Set<string>());
  return {
    selected: rows.filter(({ id }) => ids.has(id)),
    nameOf,
    set: (next) => setIds(new Set(next.map(({ id }) => id))),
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
