import type { UseQueryResult } from "@tanstack/react-query";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { parseKeepingRaw } from "./raw-member";

/** `data` is the payload's text, as it was published. */
export type PublishedEvent = Schemas["EventSummary"] & { data: string };

/** Not live: only an erasure changes an event, and its payload can be large. */
export function useEvent(id: string): UseQueryResult<PublishedEvent> {
  return useTenantQuery(["event", id], async (api) => {
    const reply = await dataOf(api.GET("/events/{id}", { params: { path: { id } }, parseAs: "text" }));
    return parseKeepingRaw<PublishedEvent, "data">(new TextEncoder().encode(reply), "data");
  });
}
