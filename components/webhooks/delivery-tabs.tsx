"use client";

import type { ReactNode } from "react";
import { DeadLetterList } from "@/components/deliveries/dead-letters-screen";
import { HistoryList } from "@/components/deliveries/history-screen";
import { useWebhook } from "./use-webhooks";

export function HistoryTab(): ReactNode {
  return <HistoryList webhookId={useWebhook().id} />;
}

export function DeadLettersTab(): ReactNode {
  return <DeadLetterList webhookId={useWebhook().id} />;
}
