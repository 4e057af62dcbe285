import { useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { dataOf, type Api, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import type { operations } from "@/sdk/generated/openapi";

export type Delivery = Schemas["Delivery"];
export type DeliveryQuery = NonNullable<operations["listDeliveries"]["parameters"]["query"]>;

export function useDeliveries(query: DeliveryQuery): UseQueryResult<{ data: Delivery[]; nextCursor: string | null }> {
  return useTenantQuery(["deliveries", query], (api) => dataOf(api.GET("/deliveries", { params: { query } })), {
    live: true,
    keepPrevious: true,
  });
}

/** Executions can be large, so it follows the delivery's row, and reads them again only after another attempt. */
export function useDelivery(id: string): UseQueryResult<Schemas["DeliveryDetail"]> {
  const client = useQueryClient();
  const { slug, can } = useTenant();
  // Without `manage`, executions show less.
  const key = ["delivery", id, can("manage")];
  async function load(api: Api): Promise<Schemas["DeliveryDetail"]> {
    const known = client.getQueryData<Schemas["DeliveryDetail"]>(["tenant", slug, ...key]);
    if (known) {
      const query = { eventId: known.eventId, webhookId: known.webhookId };
      const [row] = (await dataOf(api.GET("/deliveries", { params: { query } }))).data;
      if (row?.attempts === known.attempts) return { ...known, ...row };
    }
    return dataOf(api.GET("/deliveries/{id}", { params: { path: { id } } }));
  }
  return useTenantQuery(key, load, { live: true });
}
