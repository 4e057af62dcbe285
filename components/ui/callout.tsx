import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./badge";
import { cn } from "./class-names";

const TONES = {
  neutral: { icon: Info, look: "bg-sunken [&>svg]:text-muted" },
  accent: { icon: Info, look: "border-accent/20 bg-accent-soft [&>svg]:text-accent-ink" },
  success: { icon: CircleCheck, look: "border-success/20 bg-success-soft [&>svg]:text-success" },
  warning: { icon: TriangleAlert, look: "border-warning/20 bg-warning-soft [&>svg]:text-warning" },
  danger: { icon: CircleAlert, look: "border-danger/20 bg-danger-soft [&>svg]:text-danger" },
};

interface CalloutProps {
  tone?: Tone;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Callout({ tone = "neutral", title, action, className, children }: CalloutProps): ReactNode {
  const { icon: Icon, look } = TONES[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={cn("flex gap-2.5 rounded-lg border px-3.5 py-3 text-sm", look, className)}
    >
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-56 space-y-1 wrap-anywhere">
          {title && <p className="font-semibold">{title}</p>}
          {children && <div className="space-y-1">{children}</div>}
        </div>
        {action}
      </div>
    </div>
  );
}
