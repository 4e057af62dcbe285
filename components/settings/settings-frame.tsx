"use client";

import { Lock } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { settingsTabs } from "./settings-tabs";

export function SettingsFrame({ children }: { children: ReactNode }): ReactNode {
  const tabs = settingsTabs(useTenant());
  const pathname = usePathname().toLowerCase();
  return (
    <>
      <PageHeader title="Settings" />
      <div className="-mt-3 max-sm:[&>nav]:gap-4">
        <Tabs label="Settings" tabs={tabs} />
      </div>
      {tabs.some(({ href }) => href === pathname) ? (
        children
      ) : (
        <EmptyState icon={Lock} title="This needs an account">
          You came in through a portal link, which has no password and no say over members.
        </EmptyState>
      )}
    </>
  );
}
