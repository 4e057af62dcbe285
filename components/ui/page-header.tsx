import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";

interface PageHeaderProps {
  title: string;
  badge?: ReactNode;
  description?: ReactNode;
  parent?: { label: string; href: string };
  actions?: ReactNode;
}

export function PageHeader({ title, badge, description, parent, actions }: PageHeaderProps): ReactNode {
  return (
    <div className="mb-6">
      {parent && (
        <Link
          href={parent.href}
          className="mb-2 -ml-1 inline-flex items-center gap-0.5 rounded-sm text-sm text-muted hover:text-ink"
        >
          <ChevronLeft className="size-4" />
          {parent.label}
        </Link>
      )}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-72">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <h1 className="line-clamp-2 min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
            {badge}
          </div>
          {description && <div className="mt-1 wrap-anywhere text-muted">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
    </div>
  );
}
