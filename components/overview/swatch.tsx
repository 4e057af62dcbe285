import type { ReactNode } from "react";

export function Swatch({ colour }: { colour: string }): ReactNode {
  return <span className="size-2 shrink-0 rounded-xs" style={{ background: colour }} />;
}
