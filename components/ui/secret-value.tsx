import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";

/** A secret in full, with a button that copies it. */
export function SecretValue({ label, value }: { label?: string; value: string }): ReactNode {
  return (
    <div role="group" aria-label={label ?? "Secret"}>
      {label && <p className="mb-1.5 text-sm font-medium">{label}</p>}
      <div className="flex items-center gap-3 rounded-lg border bg-sunken p-3">
        <code data-testid="secret" translate="no" className="min-w-0 flex-1 text-sm break-all select-all">
          {value}
        </code>
        <CopyButton text={value} label="Copy" labelled />
      </div>
    </div>
  );
}
