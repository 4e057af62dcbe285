"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "./link";

export interface Tab {
  label: string;
  href: string;
}

/** On a narrow screen the row scrolls. `scrollIntoView` would move the page too, and one that frames it. */
function bringIntoRow(link: HTMLAnchorElement | null): void {
  const row = link?.parentElement;
  row?.scrollBy(Math.max(0, (link?.getBoundingClientRect().right ?? 0) - row.getBoundingClientRect().right), 0);
}

/** Tabs that are pages, each with an address of its own. A page below one belongs to it. */
export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  const pathname = usePathname();
  const [current] = tabs
    .filter(({ href }) => `${pathname}/`.startsWith(`${href}/`))
    .sort((a, b) => b.href.length - a.href.length);
  return (
    <nav aria-label={label} className="mb-6 flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          ref={tab === current ? bringIntoRow : undefined}
          aria-current={tab === current ? "page" : undefined}
          className="border-b-2 border-transparent py-2.5 text-sm font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
