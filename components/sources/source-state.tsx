import { CircleCheck, CircleDashed, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Source } from "./providers";

const STATES = {
  waiting: { label: "No requests yet", tone: "neutral", icon: CircleDashed },
  accepted: { label: "Receiving", tone: "success", icon: CircleCheck },
  refused: { label: "Last one refused", tone: "warning", icon: TriangleAlert },
  orphaned: { label: "Webhook deleted", tone: "warning", icon: TriangleAlert },
} as const;

export function lastRequestAt({ lastAcceptedAt, lastRefusedAt }: Source): string | null {
  return (lastRefusedAt ?? "") > (lastAcceptedAt ?? "") ? lastRefusedAt : lastAcceptedAt;
}

function stateOf(source: Source): keyof typeof STATES {
  if (source.webhookDeleted) return "orphaned";
  const last = lastRequestAt(source);
  return last === null ? "waiting" : last === source.lastAcceptedAt ? "accepted" : "refused";
}

export function SourceState({ source }: { source: Source }): ReactNode {
  const { label, ...look } = STATES[stateOf(source)];
  return <Badge {...look}>{label}</Badge>;
}
