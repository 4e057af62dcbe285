import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";

export type Me = Schemas["Me"];
export type Membership = Me["tenants"][number];

export function useMe(): UseQueryResult<Me> {
  return useQuery({ queryKey: ["me"], queryFn: () => dataOf(accountApi.GET("/me")) });
}

/** Call it after a change to a tenant itself, or to one's own role. */
export function useRefreshMe(): () => Promise<void> {
  const client = useQueryClient();
  return () => client.invalidateQueries({ queryKey: ["me"] });
}

/** A portal session has an e-mail address but no account, so no password and no dealings with members. */
export function hasAccount(me: Me): boolean {
  return me.id !== null;
}
