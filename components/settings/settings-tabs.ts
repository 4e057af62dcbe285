import { KeyRound, Lock, ScrollText, Settings, Users } from "lucide-react";
import type { NavigationItem } from "@/components/shell/navigation";
import type { CurrentTenant } from "@/components/shell/tenant-context";
import { hasAccount } from "@/components/shell/use-me";

const TABS = [
  { label: "Tenant", path: "", icon: Settings },
  { label: "Members", path: "/members", icon: Users, needsAccount: true },
  { label: "API keys", path: "/api-keys", icon: KeyRound },
  { label: "Audit log", path: "/audit-log", icon: ScrollText },
  { label: "Password", path: "/password", icon: Lock, needsAccount: true },
];

export function settingsTabs({ href, me }: CurrentTenant): NavigationItem[] {
  return TABS.filter(({ needsAccount }) => !needsAccount || hasAccount(me)).map(({ label, path, icon }) => ({
    label,
    icon,
    href: href(`/settings${path}`),
  }));
}
