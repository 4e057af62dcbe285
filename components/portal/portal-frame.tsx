"use client";

import { Lock, Search } from "lucide-react";
import { usePathname } from "next/navigation";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { NotificationBell } from "@/components/notifications/notification-bell";
import { SearchDialog } from "@/components/search/search-dialog";
import { useSearchShortcut } from "@/components/search/use-search-shortcut";
import { portalNavigation } from "@/components/shell/navigation";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { findPortalPage, PORTAL_HOME, PORTAL_ROOT } from "@/lib/accounts/portal/portal-routes";
import { ReturnLink, VendorMark } from "./portal-page";

const COLUMN = "mx-auto max-w-7xl px-4 sm:px-6";
const BAR_BUTTON = "size-8 [&>svg]:size-4";

/** What surrounds every screen of the portal. */
export function PortalFrame({ children }: { children: ReactNode }): ReactNode {
  const { name, can } = useTenant();
  const page = findPortalPage(usePathname().slice(PORTAL_ROOT.length));
  const [isSearching, setSearching] = useState(false);
  useSearchShortcut(() => setSearching(true));

  return (
    <>
      <header className="border-b bg-canvas">
        <div className={`${COLUMN} flex h-13 items-center gap-1 pt-1`}>
          <div className="mr-2 flex min-w-0 flex-1 items-center gap-3">
            <VendorMark />
            <span className="min-w-12 shrink-4 truncate font-semibold not-first:border-l not-first:border-line-strong not-first:pl-3 not-first:text-sm not-first:font-normal not-first:text-muted max-sm:not-first:hidden">
              {name}
            </span>
            {!can("manage") && <Badge>Read-only</Badge>}
          </div>
          <ReturnLink compact />
          <Button
            variant="ghost"
            size="icon"
            icon={Search}
            aria-label="Search"
            aria-keyshortcuts="/ Control+K Meta+K"
            title="Search"
            className={BAR_BUTTON}
            onClick={() => setSearching(true)}
          />
          <NotificationBell className={BAR_BUTTON} />
        </div>
        <Sections />
      </header>
      {isSearching && <SearchDialog onClose={() => setSearching(false)} />}
      <main className={`${COLUMN} pt-6 pb-12`}>{page && can(page.needs) ? children : <NoSuchPage />}</main>
    </>
  );
}

function Sections(): ReactNode {
  const tenant = useTenant();
  const sections = portalNavigation(tenant);
  const pathname = usePathname();
  const within = pathname === tenant.href("/auth-configs") ? tenant.href("/secrets") : pathname;
  // The last, since the event types lie below the events.
  const current = sections.findLast(({ href }) => `${within}/`.startsWith(`${href}/`))?.href;

  // Where they don't all fit. `scrollIntoView` would also scroll the page around a frame.
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    const link = nav.current?.querySelector<HTMLElement>("[aria-current]");
    if (link) nav.current?.scrollTo({ left: link.offsetLeft - (nav.current.clientWidth - link.offsetWidth) / 2 });
  }, [current]);

  return (
    <nav
      ref={nav}
      aria-label="Main"
      className={`${COLUMN} relative -mb-px flex gap-6 overflow-x-auto max-md:gap-5 max-sm:gap-4 max-sm:mask-r-from-[calc(100%-2.5rem)] max-sm:pr-10`}
    >
      {sections.map(({ href, label, icon: Icon }) => (
        <Link
          key={href}
          href={href}
          aria-current={href === current ? "page" : undefined}
          className="group flex items-center gap-1.5 border-b-2 border-transparent py-2.5 text-sm font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          <Icon className="size-4 group-aria-[current]:text-accent-ink max-lg:hidden" />
          {label}
        </Link>
      ))}
    </nav>
  );
}

function NoSuchPage(): ReactNode {
  const { href } = useTenant();
  return (
    <>
      <PageHeader title="Not available" />
      <EmptyState
        icon={Lock}
        title="There is no such page here"
        action={<ButtonLink href={href(PORTAL_HOME)}>Go to your webhooks</ButtonLink>}
      >
        The address may be mistyped, or lead to something that isn&apos;t open to you.
      </EmptyState>
    </>
  );
}
