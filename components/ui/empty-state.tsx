import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** The next step. */
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center rounded-lg border bg-sunken px-6 py-16 text-center">
      <div className="mb-4 grid size-10 place-items-center rounded-lg border bg-raised shadow-xs">
        <Icon className="size-4.5 text-muted" />
      </div>
      <h2 className="font-semibold">{title}</h2>
      <p className="mt-1 max-w-sm text-sm text-pretty wrap-anywhere text-muted">{children}</p>
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
