"use client";

import { AlarmClock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatExactTime, plural } from "@/components/ui/format";
import { useNow } from "@/components/ui/use-now";

interface SecretAgeProps {
  setAt: string;
  expiresAt?: string | null;
  rotationDue?: boolean;
}

const DAY_MS = 86_400_000;

/** For a certificate, the time that it has left. */
export function SecretAge({ setAt, expiresAt, rotationDue }: SecretAgeProps): ReactNode {
  const now = useNow();
  const ms = expiresAt ? Date.parse(expiresAt) - now : now - Date.parse(setAt);
  const span = ms < DAY_MS ? "Under a day" : plural(Math.floor(ms / DAY_MS), "day");
  const isExpired = !!expiresAt && ms <= 0;
  const text = isExpired ? "Expired" : expiresAt ? `${span} left` : rotationDue ? `${span}, due` : span;
  return (
    <time
      dateTime={expiresAt ?? setAt}
      title={expiresAt ? `Valid until ${formatExactTime(expiresAt)}` : `Set ${formatExactTime(setAt)}`}
    >
      {rotationDue ? (
        <Badge tone={isExpired ? "danger" : "warning"} icon={AlarmClock}>
          {text}
        </Badge>
      ) : (
        text
      )}
    </time>
  );
}
