import { KeyRound, Lock, ScrollText, Settings, Users } from "lucide-react";
import type { NavigationItem } from "@/components/shell/navigation";
import type { CurrentTenant } from "@/components/shell/tenant-context";

const TABS = [
  { label: "Tenant", path: "", icon: Settings, area: "staff" },
  { label: "Members", path: "/members", icon: Users, area: "staff" },
  { label: "API keys", path: "/api-keys", icon: KeyRound, area: "api-keys" },
  { label: "Audit log", path: "/audit-log", icon: ScrollText, area: "staff" },
  { label: "Password", path: "/password", icon: Lock, area: "staff" },
] as const;

export function settingsTabs({ href, can }: CurrentTenant): NavigationItem[] {
  return TABS.filter(({ area }) => can(area)).map(({ label, path, icon }) => ({
    label,
    icon,
    href: href(`/settings${path}`),
  }));
}
