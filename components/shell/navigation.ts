import {
  BookOpen,
  Building2,
  History,
  Inbox,
  KeyRound,
  LayoutDashboard,
  Lock,
  MailX,
  ScrollText,
  Settings,
  ShieldCheck,
  Users,
  Webhook,
  Zap,
  type LucideIcon,
} from "lucide-react";
import type { CurrentTenant } from "./tenant-context";

export interface NavigationItem {
  label: string;
  href: string;
  icon: LucideIcon;
}

export function navigationOf(tenant: CurrentTenant): { heading?: string; items: NavigationItem[] }[] {
  const { href, can, me } = tenant;
  // A portal has no settings but, where its link allows them, API keys.
  const settings = can("staff")
    ? [{ label: "Settings", href: href("/settings"), icon: Settings }]
    : settingsTabs(tenant);
  return [
    { items: [{ label: "Overview", href: href(), icon: LayoutDashboard }] },
    {
      heading: "Configure",
      items: [
        { label: "Webhooks", href: href("/webhooks"), icon: Webhook },
        { label: "Auth configs", href: href("/auth-configs"), icon: ShieldCheck },
        { label: "Secrets", href: href("/secrets"), icon: KeyRound },
        ...(can("sources") ? [{ label: "Sources", href: href("/sources"), icon: Inbox }] : []),
      ],
    },
    {
      heading: "Monitor",
      items: [
        { label: "Events", href: href("/events"), icon: Zap },
        { label: "Execution history", href: href("/history"), icon: History },
        { label: "Dead letters", href: href("/dead-letters"), icon: MailX },
      ],
    },
    {
      heading: "Manage",
      items: [
        ...settings,
        { label: "API reference", href: href("/api-reference"), icon: BookOpen },
        ...(me.isOperator ? [{ label: "Platform", href: "/platform", icon: Building2 }] : []),
      ],
    },
  ];
}

const SETTINGS_TABS = [
  { label: "Tenant", path: "", icon: Settings, area: "staff" },
  { label: "Members", path: "/members", icon: Users, area: "staff" },
  { label: "API keys", path: "/api-keys", icon: KeyRound, area: "api-keys" },
  { label: "Audit log", path: "/audit-log", icon: ScrollText, area: "staff" },
  { label: "Password", path: "/password", icon: Lock, area: "staff" },
] as const;

export function settingsTabs({ href, can }: CurrentTenant): NavigationItem[] {
  return SETTINGS_TABS.filter(({ area }) => can(area)).map(({ label, path, icon }) => ({
    label,
    icon,
    href: href(`/settings${path}`),
  }));
}
