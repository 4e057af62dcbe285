import type { Metadata } from "next";
import type { ReactNode } from "react";
import { portalMetadata, portalOrigins } from "@/app/portal/portal-settings";
import { PortalShell } from "@/components/portal/portal-shell";
import { TenantShell } from "@/components/shell/tenant-shell";
import { PORTAL_SEGMENT } from "@/lib/accounts/portal/portal-routes";

interface LayoutProps {
  params: Promise<{ tenant: string }>;
  children: ReactNode;
}

export async function generateMetadata({ params }: LayoutProps): Promise<Metadata> {
  return (await params).tenant === PORTAL_SEGMENT ? portalMetadata() : {};
}

/** The portal's addresses are rewritten to these pages, in next.config.ts. */
export default async function TenantLayout({ params, children }: LayoutProps): Promise<ReactNode> {
  if ((await params).tenant !== PORTAL_SEGMENT) return <TenantShell>{children}</TenantShell>;
  return <PortalShell parentOrigins={portalOrigins()}>{children}</PortalShell>;
}
