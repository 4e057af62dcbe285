"use client";

import { Menu } from "lucide-react";
import { useParams } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Drawer } from "@/components/ui/drawer";
import { CenteredPage } from "./centered-page";
import { DeliveryHealthBanner } from "./delivery-health-banner";
import { rememberTenant } from "./last-tenant";
import { Logo } from "./logo";
import { Sidebar } from "./sidebar";
import { SignedIn } from "./signed-in";
import { TenantProvider, useTenant } from "./tenant-context";
import type { Me } from "./use-me";

export function TenantShell({ children }: { children: ReactNode }): ReactNode {
  const slug = useParams<{ tenant: string }>().tenant.toLowerCase();
  return (
    <SignedIn>
      {(me) => {
        const tenant = me.tenants.find((candidate) => candidate.slug === slug);
        return tenant ? (
          <TenantProvider key={slug} tenant={tenant}>
            <Frame me={me}>{children}</Frame>
          </TenantProvider>
        ) : (
          <CenteredPage title="Tenant not found" description={`It doesn't exist, or ${me.email} isn't a member.`}>
            <ButtonLink href="/" size="lg">
              Go to your console
            </ButtonLink>
          </CenteredPage>
        );
      }}
    </SignedIn>
  );
}

function Frame({ me, children }: { me: Me; children: ReactNode }): ReactNode {
  const { slug, name } = useTenant();
  const [menuOpen, setMenuOpen] = useState(false);
  useEffect(() => rememberTenant(slug), [slug]);

  return (
    <div className="lg:pl-60">
      <a
        href="#content"
        className="fixed top-2 left-2 z-50 rounded-md bg-raised px-3 py-2 text-sm shadow-lg not-focus:sr-only"
      >
        Skip to content
      </a>
      <aside
        aria-label="Sidebar"
        className="fixed inset-y-0 left-0 flex w-60 flex-col border-r bg-canvas max-lg:hidden"
      >
        <div className="flex px-5 pt-4.5 pb-1">
          <Logo />
        </div>
        <Sidebar me={me} />
      </aside>
      <header className="sticky top-0 z-30 flex h-13 items-center gap-2 border-b bg-surface px-2 lg:hidden">
        <Button
          variant="ghost"
          size="icon"
          icon={Menu}
          aria-label="Open navigation"
          className="size-9 [&>svg]:size-4.5"
          onClick={() => setMenuOpen(true)}
        />
        <Logo />
        <span className="ml-auto truncate px-2 text-sm text-muted">{name}</span>
      </header>
      {menuOpen && (
        <Drawer title="Navigation" side="left" onClose={() => setMenuOpen(false)}>
          <div className="flex h-full flex-col">
            <Sidebar me={me} onNavigate={() => setMenuOpen(false)} />
          </div>
        </Drawer>
      )}
      <main id="content" className="mx-auto max-w-7xl px-4 pt-6 pb-16 sm:px-8 lg:px-10 lg:pt-9">
        <DeliveryHealthBanner />
        {children}
      </main>
    </div>
  );
}
