"use client";

import { CirclePause, Clock } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { endVisit, isFramed } from "@/components/api/portal-visit";
import { useBranding } from "@/components/branding/use-branding";
import { TenantProvider } from "@/components/shell/tenant-context";
import { useMe } from "@/components/shell/use-me";
import { PortalFrame } from "./portal-frame";
import { Branded, PortalFailure, PortalNotice, PortalSpinner, useVisit } from "./portal-page";

const EXPIRED = { type: "hookwright.portal.expired" };

interface PortalShellProps {
  /** The origins that may frame the portal. */
  parentOrigins: string[];
  children?: ReactNode;
}

/** Shows its children for as long as this tab or frame has a session. */
export function PortalShell({ parentOrigins, children }: PortalShellProps): ReactNode {
  const visit = useVisit();
  if (visit === undefined) return <PortalSpinner />;
  if (!visit?.session) return <Ended parentOrigins={parentOrigins} returnUrl={visit?.returnUrl} />;
  return <InSession endsAt={visit.session.endsAt}>{children}</InSession>;
}

function useVendorName(): string | undefined {
  return useBranding().data?.name ?? undefined;
}

function InSession({ endsAt, children }: { endsAt: number; children: ReactNode }): ReactNode {
  const { data: me, error, refetch } = useMe();
  const vendor = useVendorName() ?? "support";
  useEffect(() => {
    const timer = setTimeout(endVisit, endsAt - Date.now());
    return () => clearTimeout(timer);
  }, [endsAt]);

  const tenant = me?.tenants[0];
  if (!tenant)
    return error ? <PortalFailure message={error.message} onRetry={() => void refetch()} /> : <PortalSpinner />;
  if (tenant.status === "SUSPENDED") {
    return (
      <PortalNotice icon={CirclePause} title="This account is suspended">
        Its webhooks are on hold, and nothing is sent to them. Contact {vendor} to have it restored.
      </PortalNotice>
    );
  }
  return (
    <Branded>
      <TenantProvider me={me} tenant={tenant}>
        <PortalFrame>{children}</PortalFrame>
      </TenantProvider>
    </Branded>
  );
}

function Ended({ parentOrigins, returnUrl }: { parentOrigins: string[]; returnUrl?: string | null }): ReactNode {
  const vendor = useVendorName() ?? "where you came from";
  // Each render on the server makes a new list, and the parent must be told only once.
  const origins = parentOrigins.join(" ");
  useEffect(() => {
    // The browser delivers it only if the parent's origin is the one named.
    if (isFramed()) for (const origin of origins.match(/\S+/g) ?? []) window.parent.postMessage(EXPIRED, origin);
    else if (returnUrl) location.replace(returnUrl);
  }, [origins, returnUrl]);
  return (
    <PortalNotice icon={Clock} title="Your session has ended">
      {isFramed() ? "Reload this page to carry on." : `To carry on, open your webhooks again from ${vendor}.`}
    </PortalNotice>
  );
}
