"use client";

import { AlarmClock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatExactTime, plural } from "@/components/ui/format";
import { useNow } from "@/components/ui/use-now";

export function SecretAge({ setAt, rotationDue }: { setAt: string; rotationDue?: boolean }): ReactNode {
  const days = Math.floor((useNow() - Date.parse(setAt)) / 86_400_000);
  const age = days < 1 ? "Under a day" : plural(days, "day");
  return (
    <time dateTime={setAt} title={`Set ${formatExactTime(setAt)}`}>
      {rotationDue ? (
        <Badge tone="warning" icon={AlarmClock}>
          {age}, due
        </Badge>
      ) : (
        age
      )}
    </time>
  );
}
