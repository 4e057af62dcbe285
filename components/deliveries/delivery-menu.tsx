"use client";

import { ListRestart, RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { MenuItem, RowMenu } from "@/components/ui/menu";
import type { Delivery } from "./use-deliveries";
import { useReplay } from "./use-replay";

export function DeliveryMenu({
  delivery,
  onReplaySince,
}: {
  delivery: Delivery;
  onReplaySince?: () => void;
}): ReactNode {
  const replay = useReplay(delivery);
  if (!replay) return null;
  const { label, obstacle, busy, start } = replay;
  return (
    <RowMenu label={`Actions for ${delivery.eventType} to ${delivery.webhookCode}`}>
      <MenuItem icon={RotateCcw} disabled={busy || Boolean(obstacle)} title={obstacle} onSelect={start}>
        {label}
      </MenuItem>
      {onReplaySince && (
        <MenuItem icon={ListRestart} onSelect={onReplaySince}>
          Replay everything since this row
        </MenuItem>
      )}
    </RowMenu>
  );
}
