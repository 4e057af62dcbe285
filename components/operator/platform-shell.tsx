"use client";

import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { Frame } from "@/components/shell/frame";
import { SignedIn } from "@/components/shell/signed-in";
import { UsualTenant } from "@/components/shell/usual-tenant";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

const TABS = [
  { label: "Tenants", href: "/platform" },
  { label: "Platform keys", href: "/platform/keys" },
  { label: "Audit log", href: "/platform/audit-log" },
];

/** The operator's screens belong to no tenant. The sidebar stays on the one last opened. */
export function PlatformShell({ children }: { children: ReactNode }): ReactNode {
  return (
    <SignedIn>
      {(me) =>
        me.isOperator ? (
          <UsualTenant me={me}>
            {(tenant) => (
              <Frame me={me} tenant={tenant}>
                <PageHeader title="Platform" description="The whole installation. Only the operator sees this." />
                <div className="-mt-3">
                  <Tabs label="Platform" tabs={TABS} />
                </div>
                {children}
              </Frame>
            )}
          </UsualTenant>
        ) : (
          <CenteredPage title="This is the operator's page" description={`You are signed in as ${me.email}.`}>
            <ButtonLink href="/" size="lg">
              Go to your console
            </ButtonLink>
          </CenteredPage>
        )
      }
    </SignedIn>
  );
}
