import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./class-names";

const TONES = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent-soft text-accent-ink",
  success: "bg-success-soft text-success",
  warning: "bg-warning-soft text-warning",
  danger: "bg-danger-soft text-danger",
};

export type Tone = keyof typeof TONES;

/** A status gets an icon too, so that it doesn't rest on colour alone. */
export function Badge({
  tone = "neutral",
  icon: Icon,
  code,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  code?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={cn(
        "inline-flex h-5.5 max-w-full shrink-0 items-center gap-1 rounded-md px-1.5 align-middle text-xs font-medium",
        TONES[tone],
        code && "font-mono",
      )}
    >
      {Icon && <Icon className="size-3 shrink-0" strokeWidth={2.5} />}
      <span className="truncate">{children}</span>
    </span>
  );
}
