import { CircleCheck, CircleDashed, CircleSlash, CircleX, Clock, RotateCw, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Delivery } from "./use-deliveries";

export const DELIVERY_STATUSES: Record<Delivery["status"], { label: string; tone: Tone; icon: LucideIcon }> = {
  SUCCESS: { label: "Delivered", tone: "success", icon: CircleCheck },
  PENDING: { label: "Pending", tone: "neutral", icon: CircleDashed },
  RETRY_FAILED: { label: "Waiting to retry", tone: "warning", icon: Clock },
  RETRYING: { label: "Retrying", tone: "accent", icon: RotateCw },
  FAILED: { label: "Dead letter", tone: "danger", icon: CircleX },
  SKIPPED: { label: "Skipped", tone: "neutral", icon: CircleSlash },
};

export function DeliveryStatus({ status }: { status: Delivery["status"] }): ReactNode {
  const { label, ...look } = DELIVERY_STATUSES[status];
  return <Badge {...look}>{label}</Badge>;
}

/** How one try ended: the receiver's status code, or the error when it gave none. */
export function Outcome({ statusCode, error }: { statusCode: number | null; error: string | null }): ReactNode {
  if (statusCode === null && error === null) return <span className="text-muted">–</span>;
  const answered = statusCode !== null && (error === null || error.startsWith("http_"));
  return (
    <code className={error ? "text-xs text-danger" : "text-xs text-muted"}>
      {answered ? `HTTP ${statusCode}` : error}
    </code>
  );
}

/** A row's second line, where it was skipped. */
export function SkipReason({ delivery: { skipReason } }: { delivery: Delivery }): ReactNode {
  if (!skipReason) return null;
  return (
    <span title={skipReason} className="block truncate text-xs text-muted">
      {skipReason}
    </span>
  );
}
