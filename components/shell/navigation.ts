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

export function portalNavigation({ href, can }: CurrentTenant): NavigationItem[] {
  return [
    { label: "Webhooks", href: href("/webhooks"), icon: Webhook },
    { label: "History", href: href("/history"), icon: History },
    { label: "Dead letters", href: href("/dead-letters"), icon: MailX },
    { label: "Events", href: href("/events"), icon: Zap },
    { label: "Event types", href: href("/events/types"), icon: BookOpen },
    { label: "Secrets", href: href("/secrets"), icon: KeyRound },
    ...(can("sources") ? [{ label: "Sources", href: href("/sources"), icon: Inbox }] : []),
    ...(can("api-keys") ? [{ label: "API keys", href: href("/settings/api-keys"), icon: Lock }] : []),
  ];
}

export function navigationOf(tenant: CurrentTenant): { heading?: string; items: NavigationItem[] }[] {
  const { href, me, isPortal } = tenant;
  if (isPortal) return [{ items: portalNavigation(tenant) }];
  return [
    { items: [{ label: "Overview", href: href(), icon: LayoutDashboard }] },
    {
      heading: "Configure",
      items: [
        { label: "Webhooks", href: href("/webhooks"), icon: Webhook },
        { label: "Auth configs", href: href("/auth-configs"), icon: ShieldCheck },
        { label: "Secrets", href: href("/secrets"), icon: KeyRound },
        { label: "Sources", href: href("/sources"), icon: Inbox },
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
        { label: "Settings", href: href("/settings"), icon: Settings },
        { label: "API reference", href: href("/api-reference"), icon: BookOpen },
        ...(me.isOperator ? [{ label: "Platform", href: "/platform", icon: Building2 }] : []),
      ],
    },
  ];
}

const SETTINGS_TABS = [
  { label: "Tenant", path: "", icon: Settings },
  { label: "Members", path: "/members", icon: Users },
  { label: "API keys", path: "/api-keys", icon: KeyRound },
  { label: "Audit log", path: "/audit-log", icon: ScrollText },
  { label: "Password", path: "/password", icon: Lock },
];

export function settingsTabs({ href, isPortal }: CurrentTenant): NavigationItem[] {
  return isPortal
    ? []
    : SETTINGS_TABS.map(({ label, path, icon }) => ({ label, icon, href: href(`/settings${path}`) }));
}
