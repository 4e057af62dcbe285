import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { parseKeepingRaw } from "@/components/events/raw-member";
import { arrayItems, objectMembers } from "@/lib/wire/json-spans";

export interface EventType {
  id: string;
  name: string;
  revision: string;
  description: string;
  /** JSON text, as it was typed. */
  example: string | null;
  refreshUrl?: string | null;
}

function parsePage(reply: string): { data: EventType[]; nextCursor: string | null } {
  const bytes = new TextEncoder().encode(reply);
  const data = arrayItems(objectMembers(bytes).get("data") as Uint8Array)
    .map((item) => parseKeepingRaw<Schemas["EventType"], "example">(item, "example"))
    .map((type) => ({ ...type, example: type.example === "null" ? null : type.example }));
  return { data, nextCursor: (JSON.parse(reply) as { nextCursor: string | null }).nextCursor };
}

/** The whole catalogue, by name. */
export function useEventTypes(): UseQueryResult<{ data: EventType[] }> {
  return useTenantQuery(["event-types"], async (api) => {
    const { data } = await allPages(async (query) => {
      const call = api.GET("/event-types", { params: { query }, parseAs: "text" });
      const page = parsePage(await dataOf(call));
      return { data: page, response: (await call).response };
    });
    return { data: data.sort((a, b) => a.name.localeCompare(b.name, "en")) };
  });
}
