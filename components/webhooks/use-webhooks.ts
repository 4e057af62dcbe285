import type { UseQueryResult } from "@tanstack/react-query";
import { createContext, use } from "react";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { parseKeepingRaw } from "@/components/events/raw-member";

export type Webhook = Schemas["Webhook"];

export function useWebhooks(): UseQueryResult<{ data: Webhook[] }> {
  return useTenantQuery(["webhooks"], (api) => allPages((query) => api.GET("/webhooks", { params: { query } })));
}

/** `filterJson` is the filter as it was written, or empty. Parsing it has rounded a large integer. */
export type OpenWebhook = Webhook & { filterJson: string };

export function parseWebhook(reply: string): OpenWebhook {
  const webhook = JSON.parse(reply) as Webhook;
  const { filter } = parseKeepingRaw<Webhook, "filter">(new TextEncoder().encode(reply), "filter");
  return { ...webhook, filterJson: webhook.filter ? filter : "" };
}

export const WebhookContext = createContext<OpenWebhook | null>(null);

/** The webhook whose page this is. */
export function useWebhook(): OpenWebhook {
  const webhook = use(WebhookContext);
  if (!webhook) throw new Error("useWebhook works only in a webhook's tabs.");
  return webhook;
}

/** Where a webhook's requests go, without the scheme that they all share. */
export function destinationOf({ url, inbox }: Webhook): string {
  return inbox ? "Test inbox" : url.replace(/^https:\/\//, "");
}
