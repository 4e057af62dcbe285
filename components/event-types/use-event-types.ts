import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { arrayItems, objectMembers } from "@/lib/wire/json-spans";
import { isReserved } from "./subscriptions";

/** The schema and the example are JSON text, as they were written. */
export type EventType = Omit<Schemas["EventType"], "schema" | "example"> & Record<"schema" | "example", string | null>;

/** What the platform's catalogue has of a type too. */
export type DescribedType = Pick<EventType, "id" | keyof Schemas["PlatformEventType"]>;

/** The list under `member` in a reply. Parsing an example would round its numbers and reorder its keys. */
export function parseTypes(reply: string, member: string): EventType[] {
  const decoder = new TextDecoder();
  return arrayItems(objectMembers(new TextEncoder().encode(reply)).get(member) as Uint8Array).map((item) => {
    const members = [...objectMembers(item)].map(([name, span]) => {
      const text = decoder.decode(span);
      return [name, ["schema", "example"].includes(name) && text !== "null" ? text : (JSON.parse(text) as unknown)];
    });
    return Object.fromEntries(members) as EventType;
  });
}

export function matchesSearch({ name, description }: DescribedType, search: string): boolean {
  return `${name} ${description}`.toLowerCase().includes(search.trim().toLowerCase());
}

/** The whole catalogue but the built-in types, by name. It may be big, so a screen that only offers it doesn't poll. */
export function useEventTypes(options?: { live: false }): UseQueryResult<{ data: EventType[] }> {
  return useTenantQuery(
    ["event-types"],
    async (api) => {
      const { data } = await allPages(async (query) => {
        const call = api.GET("/event-types", { params: { query }, parseAs: "text" });
        const reply = await dataOf(call);
        const { nextCursor } = JSON.parse(reply) as { nextCursor: string | null };
        return { data: { data: parseTypes(reply, "data"), nextCursor }, response: (await call).response };
      });
      return { data: data.filter(({ name }) => !isReserved(name)).sort((a, b) => a.name.localeCompare(b.name, "en")) };
    },
    options,
  );
}
