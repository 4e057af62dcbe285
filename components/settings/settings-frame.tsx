"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { settingsTabs } from "@/components/shell/navigation";
import { OutsidePortal } from "@/components/shell/outside-portal";
import { useTenant } from "@/components/shell/tenant-context";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

export function SettingsFrame({ children }: { children: ReactNode }): ReactNode {
  const tabs = settingsTabs(useTenant());
  const pathname = usePathname();
  if (!tabs.some(({ href }) => href === pathname)) return <OutsidePortal />;
  return (
    <>
      <PageHeader title="Settings" />
      <div className="-mt-3 max-sm:[&>nav]:gap-4">
        <Tabs label="Settings" tabs={tabs} />
      </div>
      {children}
    </>
  );
}
