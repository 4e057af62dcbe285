"use client";

import { redirect } from "next/navigation";
import { useState, type ReactNode } from "react";
import { endSession } from "@/components/sign-in/session";
import { Button } from "@/components/ui/button";
import { CenteredPage } from "./centered-page";
import { lastTenant } from "./last-tenant";
import { PageSpinner } from "./signed-in";
import { useTenantBySlug } from "./use-find-tenant";
import type { Me, Membership } from "./use-me";

/** For an address that names no tenant: the one last opened, or else the first. */
export function UsualTenant({ me, children }: { me: Me; children: (tenant: Membership) => ReactNode }): ReactNode {
  const [slug] = useState(lastTenant);
  const { tenant = me.tenants[0], pending } = useTenantBySlug(me, slug);
  if (pending) return <PageSpinner />;
  if (tenant) return children(tenant);
  if (me.isOperator) redirect("/platform");
  return (
    <CenteredPage
      title="You aren't in a tenant"
      description={`Ask an owner or admin to invite ${me.email}, then open the invitation's link.`}
    >
      <Button size="lg" onClick={() => void endSession()}>
        Sign out
      </Button>
    </CenteredPage>
  );
}
