import type { ReactNode } from "react";

/** The vendor's logo and name. Either may stand alone. */
export function BrandMark({ name, logoUrl }: { name: string | null; logoUrl: string | null }): ReactNode {
  if (!name && !logoUrl) return null;
  return (
    <span className="inline-flex min-w-0 items-center gap-2 text-lg font-semibold tracking-tight">
      {logoUrl && <img src={logoUrl} alt="" className="h-6 max-w-32 shrink-0 rounded-sm object-contain" />}
      {name && <span className="truncate">{name}</span>}
    </span>
  );
}
