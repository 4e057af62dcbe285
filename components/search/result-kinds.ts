import {
  BookOpen,
  History,
  Inbox,
  KeyRound,
  Mail,
  RotateCcw,
  ScrollText,
  Send,
  ShieldCheck,
  User,
  Webhook,
  Zap,
  type LucideIcon,
} from "lucide-react";
import type { Schemas } from "@/components/api/client";

type Result = Schemas["SearchResult"];

export const RESULT_KINDS: Record<
  Result["kind"],
  { word: string; icon: LucideIcon; path: (result: Result) => string }
> = {
  event: { word: "Event", icon: Zap, path: ({ id }) => `/events/${id}` },
  delivery: { word: "Delivery", icon: Send, path: ({ id }) => `/history/${id}` },
  execution: { word: "Execution", icon: History, path: ({ deliveryId }) => `/history/${deliveryId}` },
  webhook: {
    word: "Webhook",
    icon: Webhook,
    path: ({ id, deleted }) => (deleted ? `/history?webhookId=${id}` : `/webhooks/${id}`),
  },
  source: { word: "Source", icon: Inbox, path: ({ id }) => `/sources/${id}` },
  authConfig: { word: "Auth config", icon: ShieldCheck, path: () => "/auth-configs" },
  apiKey: { word: "API key", icon: KeyRound, path: () => "/settings/api-keys" },
  eventType: { word: "Event type", icon: BookOpen, path: () => "/events/types" },
  secret: { word: "Secret", icon: KeyRound, path: () => "/secrets" },
  replay: { word: "Replay", icon: RotateCcw, path: ({ id }) => `/dead-letters?replay=${id}` },
  member: { word: "Member", icon: User, path: () => "/settings/members" },
  invitation: { word: "Invitation", icon: Mail, path: () => "/settings/members" },
  auditEntry: { word: "Audit entry", icon: ScrollText, path: () => "/settings/audit-log" },
};
