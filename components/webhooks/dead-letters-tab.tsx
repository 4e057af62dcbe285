"use client";

import type { ReactNode } from "react";
import { DeadLetterList } from "@/components/deliveries/dead-letters-screen";
import { useWebhook } from "./use-webhooks";

export function DeadLettersTab(): ReactNode {
  return <DeadLetterList webhookId={useWebhook().id} />;
}
