import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 text-lg font-semibold tracking-tight">
      <img src="/icon.svg" alt="" className="size-6" />
      Hookwright
    </span>
  );
}
