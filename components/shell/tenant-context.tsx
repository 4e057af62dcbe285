"use client";

import { createContext, use, useMemo, type ReactNode } from "react";
import { createApi, type Api } from "@/components/api/client";
import type { Permission } from "@/lib/accounts/access/permissions";
import { PORTAL_ROOT } from "@/lib/accounts/portal/portal-routes";
import { hasAccount, type Me, type Membership } from "./use-me";

export interface CurrentTenant extends Membership {
  /** Who is signed in. */
  me: Me;
  /** A client whose every request names this tenant. */
  api: Api;
  /** Whether a customer is looking, who knows neither Hookwright nor its operator. */
  isPortal: boolean;
  /** The console's or the portal's address for a path in this tenant, such as `/webhooks`. */
  href: (path?: string) => string;
  /** Only decides what is offered. The API checks for itself. */
  can: (permission: Permission) => boolean;
}

const TenantContext = createContext<CurrentTenant | null>(null);

export function TenantProvider({
  me,
  tenant,
  children,
}: {
  me: Me;
  tenant: Membership;
  children: ReactNode;
}): ReactNode {
  const current = useMemo(
    (): CurrentTenant => ({
      ...tenant,
      me,
      api: createApi(tenant.slug),
      isPortal: !hasAccount(me),
      href: (path = "") => (hasAccount(me) ? `/t/${tenant.slug}` : PORTAL_ROOT) + path,
      can: (permission) => tenant.permissions.includes(permission),
    }),
    [me, tenant],
  );
  return <TenantContext value={current}>{children}</TenantContext>;
}

export function useTenant(): CurrentTenant {
  const tenant = use(TenantContext);
  if (!tenant) throw new Error("useTenant works only inside the console's frame.");
  return tenant;
}
