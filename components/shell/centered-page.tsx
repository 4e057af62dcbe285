import type { ReactNode } from "react";
import { Logo } from "./logo";

interface CenteredPageProps {
  title: string;
  description: ReactNode;
  footer?: ReactNode;
  children?: ReactNode;
}

/** A page outside any tenant: signing in, setting up, or an error. */
export function CenteredPage({ title, description, footer, children }: CenteredPageProps): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-6 bg-canvas px-4 pt-10 pb-[12vh]">
      <Logo />
      <div className="w-full max-w-104 rounded-xl border bg-surface p-6 shadow-xs sm:p-8">
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        <p className="mt-1 wrap-anywhere text-muted">{description}</p>
        {children && <div className="mt-6 flex flex-col gap-4">{children}</div>}
      </div>
      {footer && <p className="max-w-sm text-center text-xs text-muted">{footer}</p>}
    </main>
  );
}
