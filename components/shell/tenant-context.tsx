"use client";

import { createContext, use, useMemo, type ReactNode } from "react";
import { createApi, type Api } from "@/components/api/client";
import type { Permission } from "@/lib/access/permissions";
import type { Me } from "./use-me";

type Membership = Me["tenants"][number];

export interface CurrentTenant extends Membership {
  /** A client whose every request names this tenant. */
  api: Api;
  /** The console's address for a path in this tenant, such as `/webhooks`. */
  href: (path?: string) => string;
  /** Only decides what is offered. The API checks for itself. */
  can: (permission: Permission) => boolean;
}

const TenantContext = createContext<CurrentTenant | null>(null);

export function TenantProvider({ tenant, children }: { tenant: Membership; children: ReactNode }): ReactNode {
  const current = useMemo(
    (): CurrentTenant => ({
      ...tenant,
      api: createApi(tenant.slug),
      href: (path = "") => `/t/${tenant.slug}${path}`,
      can: (permission) => tenant.permissions.includes(permission),
    }),
    [tenant],
  );
  return <TenantContext value={current}>{children}</TenantContext>;
}

export function useTenant(): CurrentTenant {
  const tenant = use(TenantContext);
  if (!tenant) throw new Error("useTenant works only below /t/[tenant].");
  return tenant;
}
