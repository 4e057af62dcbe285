import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";

export type Me = Schemas["Me"];
export type Membership = Me["tenants"][number];

const REFETCH_INTERVAL_MS = 5000;

/** Kept fresh, since somebody else may change one's role or a tenant's settings at any time. */
export function useMe(): UseQueryResult<Me> {
  return useQuery({
    queryKey: ["me"],
    queryFn: () => dataOf(accountApi.GET("/me")),
    refetchInterval: ({ state }) => state.data !== undefined && REFETCH_INTERVAL_MS,
  });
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
