import type { UseQueryResult } from "@tanstack/react-query";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import type { operations } from "@/sdk/generated/openapi";

export type Delivery = Schemas["Delivery"];
export type DeliveryQuery = NonNullable<operations["listDeliveries"]["parameters"]["query"]>;

export function useDeliveries(query: DeliveryQuery): UseQueryResult<{ data: Delivery[]; nextCursor: string | null }> {
  return useTenantQuery(["deliveries", query], (api) => dataOf(api.GET("/deliveries", { params: { query } })), {
    live: true,
    keepPrevious: true,
  });
}

/** Followed live only while it is unfinished: its executions can be large, and a finished one doesn't change by itself. */
export function useDelivery(id: string): UseQueryResult<Schemas["DeliveryDetail"]> {
  return useTenantQuery(["delivery", id], (api) => dataOf(api.GET("/deliveries/{id}", { params: { path: { id } } })), {
    live: ({ status }) => status !== "SUCCESS" && status !== "FAILED",
  });
}
