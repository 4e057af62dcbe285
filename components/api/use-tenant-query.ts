import { keepPreviousData, useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useTenant } from "@/components/shell/tenant-context";
import type { Api } from "./client";

const LIVE_INTERVAL_MS = 2000;

interface TenantQueryOptions<Data> {
  /** Asks again every two seconds while the tab is in view. */
  live?: true | ((data: Data) => boolean);
  /** Keeps the last result on screen while the next page or filter loads. */
  keepPrevious?: boolean;
  enabled?: boolean;
}

/** Reads from the current tenant. The slug leads the key, so no tenant is ever shown another's cache. */
export function useTenantQuery<Data>(
  key: readonly unknown[],
  load: (api: Api) => Promise<Data>,
  { live, keepPrevious, enabled }: TenantQueryOptions<NoInfer<Data>> = {},
): UseQueryResult<Data> {
  const { slug, api } = useTenant();
  return useQuery({
    queryKey: ["tenant", slug, ...key],
    queryFn: () => load(api),
    // Asking again after a first failure would flash the loading state; that screen has a button instead.
    refetchInterval: ({ state: { data } }) =>
      data !== undefined && (live === true || live?.(data)) ? LIVE_INTERVAL_MS : false,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    enabled,
  });
}

/** Reloads all that is on screen from the current tenant. Call it after a change. */
export function useRefresh(): () => Promise<void> {
  const client = useQueryClient();
  const { slug } = useTenant();
  return () => client.invalidateQueries({ queryKey: ["tenant", slug] });
}
