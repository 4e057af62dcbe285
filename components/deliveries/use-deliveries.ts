import { useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { dataOf, type Api, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import type { operations } from "@/sdk/generated/openapi";
import { searchOptions, type SearchedPage } from "./searched-list";

export type Delivery = Schemas["Delivery"];
export type DeliveryQuery = NonNullable<operations["listDeliveries"]["parameters"]["query"]>;

export function useDeliveries(query: DeliveryQuery): UseQueryResult<SearchedPage<Delivery>> {
  return useTenantQuery(
    ["deliveries", query],
    (api) => dataOf(api.GET("/deliveries", { params: { query } })),
    searchOptions(query.q),
  );
}

/** Executions can be large, so it follows the delivery's row, and reads them again only after another attempt or an erasure. */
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
      if (row?.attempts === known.attempts && row.dataErasedAt === known.dataErasedAt) return { ...known, ...row };
    }
    return dataOf(api.GET("/deliveries/{id}", { params: { path: { id } } }));
  }
  return useTenantQuery(key, load, { live: true });
}
