import { CircleCheck, CircleDashed, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Source } from "./providers";

const STATES = {
  waiting: { label: "No requests yet", tone: "neutral", icon: CircleDashed },
  accepted: { label: "Receiving", tone: "success", icon: CircleCheck },
  refused: { label: "Last one refused", tone: "warning", icon: TriangleAlert },
} as const;

export function lastRequestAt({ lastAcceptedAt, lastRefusedAt }: Source): string | null {
  return (lastRefusedAt ?? "") > (lastAcceptedAt ?? "") ? lastRefusedAt : lastAcceptedAt;
}

export function SourceState({ source }: { source: Source }): ReactNode {
  const last = lastRequestAt(source);
  const { label, ...look } =
    STATES[last === null ? "waiting" : last === source.lastAcceptedAt ? "accepted" : "refused"];
  return <Badge {...look}>{label}</Badge>;
}
