"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { capitalsProblem } from "@/lib/accounts/access/tenant-names";
import { CenteredPage } from "./centered-page";
import { Frame } from "./frame";
import { PageSpinner, SignedIn } from "./signed-in";
import { useTenantBySlug } from "./use-find-tenant";
import type { Me } from "./use-me";

export function TenantShell({ children }: { children: ReactNode }): ReactNode {
  return <SignedIn>{(me) => <NamedTenant me={me}>{children}</NamedTenant>}</SignedIn>;
}

function NamedTenant({ me, children }: { me: Me; children: ReactNode }): ReactNode {
  const slug = useParams<{ tenant: string }>().tenant;
  const { tenant, pending, error } = useTenantBySlug(me, slug);
  if (tenant)
    return (
      <Frame me={me} tenant={tenant}>
        {children}
      </Frame>
    );
  if (pending) return <PageSpinner />;
  return (
    <CenteredPage
      title={error ? "The tenant didn't load" : "Tenant not found"}
      description={error?.message ?? capitalsProblem(slug) ?? `It doesn't exist, or ${me.email} isn't a member.`}
    >
      <ButtonLink href="/" size="lg">
        Go to your console
      </ButtonLink>
    </CenteredPage>
  );
}
