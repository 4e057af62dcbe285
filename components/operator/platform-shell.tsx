"use client";

import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { Frame } from "@/components/shell/frame";
import { PageSpinner, SignedIn } from "@/components/shell/signed-in";
import { asOwner } from "@/components/shell/use-find-tenant";
import type { Me, Membership } from "@/components/shell/use-me";
import { UsualTenant } from "@/components/shell/usual-tenant";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { QueryStates } from "@/components/ui/query-states";
import { Tabs } from "@/components/ui/tabs";
import { useOwnTenant } from "./use-own-tenant";

const TABS = [
  { label: "Overview", href: "/platform" },
  { label: "Tenants", href: "/platform/tenants" },
  { label: "Failing webhooks", href: "/platform/webhooks" },
  { label: "Search", href: "/platform/search" },
  { label: "Event types", href: "/platform/event-types" },
  { label: "Profiles", href: "/platform/profiles" },
  { label: "Subscriptions", href: "/platform/subscriptions" },
  { label: "Branding", href: "/platform/branding" },
  { label: "Platform keys", href: "/platform/keys" },
  { label: "Sign-in", href: "/platform/sign-in" },
  { label: "Audit log", href: "/platform/audit-log" },
];

/** The operator's screens belong to no tenant. The sidebar stays on the one last opened. */
export function PlatformShell({ children }: { children: ReactNode }): ReactNode {
  function screenFor(me: Me): ReactNode {
    if (!me.isOperator) {
      return (
        <CenteredPage title="This is the operator's page" description={`You are signed in as ${me.email}.`}>
          <ButtonLink href="/" size="lg">
            Go to your console
          </ButtonLink>
        </CenteredPage>
      );
    }
    const framed = (tenant: Membership): ReactNode => (
      <Frame me={me} tenant={tenant}>
        <PageHeader title="Platform" description="The whole installation. Only the operator sees this." />
        <div className="-mt-3">
          <Tabs label="Platform" tabs={TABS} />
        </div>
        {children}
      </Frame>
    );
    return me.tenants.length > 0 ? <UsualTenant me={me}>{framed}</UsualTenant> : <OwnTenant>{framed}</OwnTenant>;
  }
  return <SignedIn>{screenFor}</SignedIn>;
}

/** For an operator who has deleted the last tenant, and needs these screens to make another. */
function OwnTenant({ children }: { children: (tenant: Membership) => ReactNode }): ReactNode {
  return (
    <QueryStates query={useOwnTenant()} loading={<PageSpinner />}>
      {(tenant) => children(asOwner(tenant))}
    </QueryStates>
  );
}
