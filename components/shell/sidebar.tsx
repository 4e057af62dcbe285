"use client";

import { Search } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { navigationOf } from "./navigation";
import { useTenant } from "./tenant-context";
import { TenantSwitcher } from "./tenant-switcher";
import { UserMenu } from "./user-menu";

const ITEM =
  "group flex h-8 items-center gap-2.5 rounded-md px-2.5 text-sm font-medium text-ink/80 -outline-offset-2 hover:bg-hover aria-[current]:bg-line/70 aria-[current]:text-ink max-lg:h-10";

export function Sidebar({ onSearch, onNavigate }: { onSearch?: () => void; onNavigate?: () => void }): ReactNode {
  const tenant = useTenant();
  const pathname = usePathname();
  const isCurrent = (href: string): boolean =>
    pathname === href || (href !== tenant.href() && pathname.startsWith(`${href}/`));

  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 p-3">
      <TenantSwitcher onNavigate={onNavigate} />
      {onSearch && (
        <button
          type="button"
          aria-keyshortcuts="/ Control+K Meta+K"
          className={`${ITEM} -mb-3 shrink-0`}
          onClick={onSearch}
        >
          <Search className="size-4 text-muted" />
          Search
          <kbd aria-hidden className="ml-auto rounded-sm border bg-surface px-1.5 font-mono text-xs text-muted">
            /
          </kbd>
        </button>
      )}
      <nav aria-label="Main" className="flex flex-1 flex-col gap-4 overflow-y-auto">
        {navigationOf(tenant).map(({ heading, items }, index) => (
          <div key={index} className="flex flex-col gap-px">
            {heading && <p className="px-2.5 pb-1 text-xs font-medium text-muted">{heading}</p>}
            {items.map(({ href, label, icon: Icon }) => (
              <Link
                key={href}
                href={href}
                onClick={onNavigate}
                aria-current={isCurrent(href) ? "page" : undefined}
                className={ITEM}
              >
                <Icon className="size-4 text-muted group-aria-[current]:text-accent-ink" />
                {label}
              </Link>
            ))}
          </div>
        ))}
      </nav>
      <UserMenu />
    </div>
  );
}
