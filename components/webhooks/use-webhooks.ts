import type { UseQueryResult } from "@tanstack/react-query";
import { createContext, use } from "react";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";

export type Webhook = Schemas["Webhook"];

export function useWebhooks(): UseQueryResult<{ data: Webhook[] }> {
  return useTenantQuery(["webhooks"], (api) => allPages((query) => api.GET("/webhooks", { params: { query } })));
}

export const WebhookContext = createContext<Webhook | null>(null);

/** The webhook whose page this is. */
export function useWebhook(): Webhook {
  const webhook = use(WebhookContext);
  if (!webhook) throw new Error("useWebhook works only in a webhook's tabs.");
  return webhook;
}

/** Where a webhook's requests go, without the scheme that they all share. */
export function destinationOf({ url, inbox }: Webhook): string {
  return inbox ? "Test inbox" : url.replace(/^https:\/\//, "");
}
