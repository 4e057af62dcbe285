"use client";

import type { ReactNode } from "react";
import { settingsTabs } from "@/components/shell/navigation";
import { useTenant } from "@/components/shell/tenant-context";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

export function SettingsFrame({ children }: { children: ReactNode }): ReactNode {
  const tenant = useTenant();
  if (tenant.isPortal) return children;
  return (
    <>
      <PageHeader title="Settings" />
      <div className="-mt-3 max-sm:[&>nav]:gap-4">
        <Tabs label="Settings" tabs={settingsTabs(tenant)} />
      </div>
      {children}
    </>
  );
}
