"use client";

import { ChevronsUpDown } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { Avatar } from "./avatar";
import { useTenant } from "./tenant-context";
import type { Me } from "./use-me";

export function TenantSwitcher({ tenants }: { tenants: Me["tenants"] }): ReactNode {
  const current = useTenant();
  const router = useRouter();
  const trigger = (
    <button
      type="button"
      className="flex h-10 shrink-0 items-center gap-2 rounded-lg border bg-surface px-2 text-left text-sm font-medium shadow-xs hover:bg-hover"
    >
      <Avatar name={current.name} />
      <span className="flex-1 truncate">{current.name}</span>
      <span className="sr-only">switch tenant</span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start" className="min-w-54">
      <MenuChoices
        label="Tenants"
        value={current.slug}
        options={tenants.map(({ slug, name }) => ({ value: slug, label: name }))}
        onChange={(slug) => router.push(`/t/${slug}`)}
      />
    </Menu>
  );
}
