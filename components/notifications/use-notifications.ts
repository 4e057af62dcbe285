import { useInfiniteQuery, type InfiniteData, type UseInfiniteQueryResult } from "@tanstack/react-query";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";

export type Notice = Schemas["Notification"];
export type NoticesQuery = UseInfiniteQueryResult<InfiniteData<{ data: Notice[]; unread: number }>>;

/** Every open tab asks, on every screen, so it asks less often than a live list does. */
const INTERVAL_MS = 5000;

export function useNotifications(): NoticesQuery {
  const { slug, api } = useTenant();
  return useInfiniteQuery({
    queryKey: ["tenant", slug, "notifications"],
    queryFn: ({ pageParam: cursor }) => dataOf(api.GET("/notifications", { params: { query: { limit: 20, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    refetchInterval: INTERVAL_MS,
  });
}
