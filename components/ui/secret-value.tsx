"use client";

import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";
import { useLeaveWarning } from "./use-leave-warning";

interface SecretValueProps {
  label?: string;
  value: string;
  /** It can be revealed again, so the page may be left unasked. */
  revealed?: boolean;
}

/** A secret in full, with a button that copies it. */
export function SecretValue({ label, value, revealed }: SecretValueProps): ReactNode {
  useLeaveWarning(!revealed, "Leave this page? Copy the secret first: it may not be shown again.");
  return (
    <div role="group" aria-label={label ?? "Secret"}>
      {label && <p className="mb-1.5 text-sm font-medium">{label}</p>}
      <div className="flex items-center gap-3 rounded-lg border bg-sunken p-3">
        <code
          data-testid="secret"
          translate="no"
          className="min-w-0 flex-1 text-sm break-all whitespace-break-spaces select-all"
        >
          {value}
        </code>
        <CopyButton text={value} label="Copy" labelled />
      </div>
    </div>
  );
}
