import { Clock, Shield, ShieldCheck, ShieldX } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

const VERDICTS = {
  valid: { label: "Verified", tone: "success", icon: ShieldCheck },
  stale: { label: "Stale timestamp", tone: "warning", icon: Clock },
  invalid: { label: "Doesn't verify", tone: "danger", icon: ShieldX },
  unsigned: { label: "Unsigned", tone: "neutral", icon: Shield },
} as const;

export function SignatureBadge({ signature }: { signature: keyof typeof VERDICTS }): ReactNode {
  const { label, ...look } = VERDICTS[signature];
  return <Badge {...look}>{label}</Badge>;
}
