import type { ReactNode } from "react";
import { cn } from "./class-names";

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** A titled part of a page. */
export function Section({ title, description, actions, className, children }: SectionProps): ReactNode {
  return (
    <section className={cn("flex min-w-0 flex-col gap-3", className)}>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-40">
          <h2 className="font-semibold">{title}</h2>
          {description && <p className="mt-0.5 text-sm text-muted">{description}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** A Section in a frame. */
export function Card({ className, ...section }: SectionProps): ReactNode {
  return <Section className={cn("gap-4 rounded-lg border bg-surface p-4 shadow-xs sm:p-5", className)} {...section} />;
}
