import { keepPreviousData, useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useTenant } from "@/components/shell/tenant-context";
import type { Api } from "./client";

const LIVE_INTERVAL_MS = 2000;
const USUAL_INTERVAL_MS = 10_000;

interface TenantQueryOptions<Data> {
  /** While the tab is in view, a query asks again every ten seconds; a live one every two; with `false`, never. */
  live?: boolean | ((data: Data) => boolean);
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
    refetchInterval({ state: { data } }) {
      if (data === undefined || live === false) return false;
      return live === true || live?.(data) ? LIVE_INTERVAL_MS : USUAL_INTERVAL_MS;
    },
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
