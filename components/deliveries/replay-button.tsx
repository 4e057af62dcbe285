"use client";

import { RotateCcw } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Delivery } from "./use-deliveries";
import { useReplay } from "./use-replay";

export function ReplayButton({ delivery, ...look }: { delivery: Delivery } & ComponentProps<typeof Button>): ReactNode {
  const replay = useReplay(delivery);
  if (!replay) return null;
  const { label, obstacle, busy, start } = replay;
  return (
    <Button icon={RotateCcw} disabled={Boolean(obstacle)} title={obstacle} busy={busy} onClick={start} {...look}>
      {label}
    </Button>
  );
}
