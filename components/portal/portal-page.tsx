"use client";

import { ArrowLeft, LoaderCircle, RotateCw, TriangleAlert, type LucideIcon } from "lucide-react";
import { useLayoutEffect, useSyncExternalStore, type ReactNode } from "react";
import { currentVisit, watchVisit, type PortalVisit } from "@/components/api/portal-visit";
import { accentVariables } from "@/components/branding/accent-theme";
import { BrandMark } from "@/components/branding/brand-mark";
import { useBranding } from "@/components/branding/use-branding";
import { Button, buttonClass } from "@/components/ui/button";

/** Null if no link was opened here, and undefined until the page runs in the browser. */
export function useVisit(): PortalVisit | null | undefined {
  return useSyncExternalStore(watchVisit, currentVisit, () => undefined);
}

/** It has no colours of its own, so that a frame shows its parent's until the link's theme is known. */
export function PortalSpinner(): ReactNode {
  return (
    <div data-loading data-unthemed role="status" aria-label="Loading" className="grid min-h-dvh place-items-center">
      <LoaderCircle className="size-5 animate-spin text-[gray]" />
    </div>
  );
}

/** Gives the document the link's theme and the vendor's colour. Dialogs render outside the layout, so both go on its root. */
export function Branded({ children }: { children: ReactNode }): ReactNode {
  const theme = useVisit()?.theme ?? "system";
  const { data, isFetched } = useBranding();
  useLayoutEffect(() => {
    const root = document.documentElement;
    root.dataset.theme = theme;
    for (const [name, value] of Object.entries(accentVariables(data?.accentColor ?? null))) {
      root.style.setProperty(name, value);
    }
  }, [theme, data?.accentColor]);
  // Not `isPending`, which each new try after a failure would make true again.
  return isFetched ? children : <PortalSpinner />;
}

export function VendorMark(): ReactNode {
  const { data } = useBranding();
  return data && <BrandMark name={data.name} logoUrl={data.logoUrl} />;
}

/** `compact` is for the header, where a phone has room only for the arrow. */
export function ReturnLink({ compact }: { compact?: boolean }): ReactNode {
  const returnUrl = useVisit()?.returnUrl;
  const name = useBranding().data?.name;
  if (!returnUrl) return null;
  return (
    <a
      href={returnUrl}
      target="_top"
      className={compact ? buttonClass({ variant: "ghost" }, "max-sm:order-first max-sm:-ml-3") : buttonClass({})}
    >
      <ArrowLeft />
      <span className={compact ? "max-w-48 truncate max-sm:sr-only" : undefined}>
        {name ? `Back to ${name}` : "Go back"}
      </span>
    </a>
  );
}

interface PortalNoticeProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

/** In place of the whole portal. */
export function PortalNotice({ icon: Icon, title, action, children }: PortalNoticeProps): ReactNode {
  return (
    <Branded>
      <main className="flex min-h-dvh flex-col items-center justify-center gap-8 px-6 pt-10 pb-[10vh]">
        <VendorMark />
        <div className="flex max-w-sm flex-col items-center text-center">
          <div className="mb-4 grid size-10 place-items-center rounded-lg border bg-raised shadow-xs">
            <Icon className="size-4.5 text-muted" />
          </div>
          <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
          <p className="mt-1 text-pretty wrap-anywhere text-muted">{children}</p>
          <div className="mt-5 flex flex-wrap justify-center gap-2">
            {action}
            <ReturnLink />
          </div>
        </div>
      </main>
    </Branded>
  );
}

export function PortalFailure({ message, onRetry }: { message: string; onRetry: () => void }): ReactNode {
  const retry = (
    <Button variant="primary" icon={RotateCw} onClick={onRetry}>
      Try again
    </Button>
  );
  return (
    <PortalNotice icon={TriangleAlert} title="This page didn't load" action={retry}>
      {message}
    </PortalNotice>
  );
}
