import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Tabs } from "@/components/ui/tabs";

/** A portal has one section for both, where the console's sidebar has two. */
export function SecretsTabs(): ReactNode {
  const { href, isPortal } = useTenant();
  const tabs = [
    { label: "All secrets", href: href("/secrets") },
    { label: "Auth configs", href: href("/auth-configs") },
  ];
  return (
    isPortal && (
      <div className="-mt-3">
        <Tabs label="Secrets" tabs={tabs} />
      </div>
    )
  );
}
