import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";

export type Me = Schemas["Me"];

export function useMe(): UseQueryResult<Me> {
  return useQuery({ queryKey: ["me"], queryFn: () => dataOf(accountApi.GET("/me")) });
}
