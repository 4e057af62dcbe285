"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { NAVIGATION, type NavigationItem } from "./navigation";
import { useTenant } from "./tenant-context";
import { TenantSwitcher } from "./tenant-switcher";
import type { Me } from "./use-me";
import { UserMenu } from "./user-menu";

export function Sidebar({ me, onNavigate }: { me: Me; onNavigate?: () => void }): ReactNode {
  const { href, can } = useTenant();
  const pathname = usePathname();
  const isCurrent = ({ path }: NavigationItem): boolean =>
    pathname === href(path) || (path !== "" && pathname.startsWith(`${href(path)}/`));
  const groups = NAVIGATION.map((group) => ({
    ...group,
    items: group.items.filter((item) => can(item.needs ?? "read")),
  }));

  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 p-3">
      <TenantSwitcher tenants={me.tenants} />
      <nav aria-label="Main" className="flex flex-1 flex-col gap-4 overflow-y-auto">
        {groups.map(({ heading, items }, index) => (
          <div key={index} className="flex flex-col gap-px">
            {heading && items.length > 0 && <p className="px-2.5 pb-1 text-xs font-medium text-muted">{heading}</p>}
            {items.map((item) => (
              <Link
                key={item.path}
                href={href(item.path)}
                onClick={onNavigate}
                aria-current={isCurrent(item) ? "page" : undefined}
                className="group flex h-8 items-center gap-2.5 rounded-md px-2.5 text-sm font-medium text-ink/80 -outline-offset-2 hover:bg-hover aria-[current]:bg-line/70 aria-[current]:text-ink max-lg:h-10"
              >
                <item.icon className="size-4 text-muted group-aria-[current]:text-accent-ink" />
                {item.label}
              </Link>
            ))}
          </div>
        ))}
      </nav>
      <UserMenu me={me} />
    </div>
  );
}
