"use client";

import type { ReactNode } from "react";
import { HistoryList } from "@/components/deliveries/history-screen";
import { useWebhook } from "./use-webhooks";

export function HistoryTab(): ReactNode {
  return <HistoryList webhookId={useWebhook().id} />;
}
