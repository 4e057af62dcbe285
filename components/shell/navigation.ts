import { History, KeyRound, LayoutDashboard, MailX, ShieldCheck, Webhook, type LucideIcon } from "lucide-react";
import type { Permission } from "@/lib/access/permissions";

export interface NavigationItem {
  label: string;
  /** Below the tenant's address. */
  path: string;
  icon: LucideIcon;
  needs?: Permission;
}

export const NAVIGATION: readonly { heading?: string; items: readonly NavigationItem[] }[] = [
  { items: [{ label: "Overview", path: "", icon: LayoutDashboard }] },
  {
    heading: "Configure",
    items: [
      { label: "Webhooks", path: "/webhooks", icon: Webhook },
      { label: "Auth configs", path: "/auth-configs", icon: ShieldCheck },
    ],
  },
  {
    heading: "Monitor",
    items: [
      { label: "Execution history", path: "/history", icon: History },
      { label: "Dead letters", path: "/dead-letters", icon: MailX },
    ],
  },
  { heading: "Settings", items: [{ label: "API keys", path: "/settings/api-keys", icon: KeyRound }] },
];
