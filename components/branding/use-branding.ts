import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";

/** The vendor's name, logo and accent colour. It needs no session, so a portal that has expired still has them. */
export function useBranding(): UseQueryResult<Schemas["Branding"]> {
  return useQuery({ queryKey: ["branding"], queryFn: () => dataOf(accountApi.GET("/branding")), staleTime: 60_000 });
}
