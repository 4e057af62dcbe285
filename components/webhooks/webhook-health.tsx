import { Ban, CircleCheck, CircleDashed, CirclePause, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Webhook } from "./use-webhooks";

const STATES = {
  healthy: { label: "Healthy", tone: "success", icon: CircleCheck },
  failing: { label: "Failing", tone: "danger", icon: TriangleAlert },
  unused: { label: "Not used yet", tone: "neutral", icon: CircleDashed },
  PAUSED: { label: "Paused", tone: "warning", icon: CirclePause },
  DISABLED: { label: "Disabled", tone: "neutral", icon: Ban },
} as const;

export function WebhookHealth({ webhook: { status, health } }: { webhook: Webhook }): ReactNode {
  const { label, ...look } = STATES[status === "ENABLED" ? health.state : status];
  return <Badge {...look}>{label}</Badge>;
}
