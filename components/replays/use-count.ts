import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { ApiError } from "@/components/api/api-error";
import { useTenant } from "@/components/shell/tenant-context";

/**
 * A count to be confirmed. Unlike other queries it never renews itself: what is read is what is sent, and a second try
 * after a lost reply is the same request.
 */
export function useCount<Data>(
  key: readonly unknown[],
  load: () => Promise<Data>,
  enabled = true,
): [query: UseQueryResult<Data>, countAgainIfChanged: (error: Error) => never] {
  const { slug } = useTenant();
  const query = useQuery({ queryKey: ["count", slug, ...key], queryFn: load, staleTime: Infinity, gcTime: 0, enabled });
  return [
    query,
    (error) => {
      if (error instanceof ApiError && error.code === "count_changed") void query.refetch();
      throw error;
    },
  ];
}
