import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";

/** The home of the operator's own subscriptions. Asking for it makes it. */
export function useOwnTenant(): UseQueryResult<Schemas["Tenant"]> {
  return useQuery({
    queryKey: ["own-tenant"],
    queryFn: () => dataOf(accountApi.POST("/platform/own-tenant")),
    staleTime: Infinity,
  });
}
