"use client";

import { Menu, Search } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { NotificationBell } from "@/components/notifications/notification-bell";
import { SearchDialog } from "@/components/search/search-dialog";
import { useSearchShortcut } from "@/components/search/use-search-shortcut";
import { Button } from "@/components/ui/button";
import { Drawer } from "@/components/ui/drawer";
import { DeliveryHealthBanner } from "./delivery-health-banner";
import { rememberTenant } from "./last-tenant";
import { Logo } from "./logo";
import { Sidebar } from "./sidebar";
import { TenantProvider } from "./tenant-context";
import type { Me, Membership } from "./use-me";

const BAR_BUTTON = "size-9 [&>svg]:size-4.5";

/** What surrounds every screen of the console. */
export function Frame({ me, tenant, children }: { me: Me; tenant: Membership; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState<"navigation" | "search">();
  const close = (): void => setOpen(undefined);
  useSearchShortcut(() => setOpen("search"));
  useEffect(() => rememberTenant(tenant.slug), [tenant.slug]);

  return (
    <TenantProvider key={tenant.slug} me={me} tenant={tenant}>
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
          <div className="flex items-center justify-between pt-3.5 pr-3 pl-5">
            <Logo />
            <NotificationBell className="size-8 [&>svg]:size-4" />
          </div>
          <Sidebar onSearch={() => setOpen("search")} />
        </aside>
        <header className="sticky top-0 z-30 flex h-13 items-center gap-1 border-b bg-surface px-2 lg:hidden">
          <Button
            variant="ghost"
            size="icon"
            icon={Menu}
            aria-label="Open navigation"
            className={BAR_BUTTON}
            onClick={() => setOpen("navigation")}
          />
          <img src="/icon.svg" alt="Hookwright" className="size-6" />
          <span className="flex-1 truncate px-1 font-semibold">{tenant.name}</span>
          <Button
            variant="ghost"
            size="icon"
            icon={Search}
            aria-label="Search"
            className={BAR_BUTTON}
            onClick={() => setOpen("search")}
          />
          <NotificationBell className={BAR_BUTTON} />
        </header>
        {open === "navigation" && (
          <Drawer title="Navigation" side="left" onClose={close}>
            <div className="flex h-full flex-col">
              <Sidebar onNavigate={close} />
            </div>
          </Drawer>
        )}
        {open === "search" && <SearchDialog onClose={close} />}
        <main id="content" className="mx-auto max-w-7xl px-4 pt-6 pb-16 sm:px-8 lg:px-10 lg:pt-9">
          <DeliveryHealthBanner />
          {children}
        </main>
      </div>
    </TenantProvider>
  );
}
