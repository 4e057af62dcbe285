import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { dataOf, type Call, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { parseKeepingRaw } from "@/components/events/raw-member";
import { arrayItems, objectMembers } from "@/lib/wire/json-spans";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import { compileProfile, type Profile } from "@/lib/wire/profiles/profile";

/** Its body is "data" or the envelope's text, which keeps the order of its names and the digits of its numbers. */
export type StoredProfile = Omit<Schemas["Profile"], "body"> & { body: string };

export function readProfile(bytes: Uint8Array): StoredProfile {
  const profile = parseKeepingRaw<Schemas["Profile"], "body">(bytes, "body");
  return { ...profile, body: profile.body === '"data"' ? "data" : profile.body };
}

export async function readProfiles(call: Call<ArrayBuffer>): Promise<{ data: StoredProfile[] }> {
  const list = objectMembers(new Uint8Array(await dataOf(call))).get("data") as Uint8Array;
  return { data: arrayItems(list).map(readProfile) };
}

export function useProfileList(): UseQueryResult<{ data: StoredProfile[] }> {
  return useTenantQuery(["profiles"], (api) => readProfiles(api.GET("/profiles", { parseAs: "arrayBuffer" })));
}

export function compileStored({ builtIn, revision, ...definition }: StoredProfile): Profile {
  return compileProfile(definition);
}

/** By name. The built-in ones are there at once, and the operator's own when they have been read. */
export function useProfiles(): Map<string, Profile> {
  const { data } = useProfileList();
  return useMemo(() => {
    const own = data?.data.filter(({ builtIn }) => !builtIn).map(compileStored) ?? [];
    return new Map([...Object.values(PROFILES), ...own].map((profile) => [profile.name, profile]));
  }, [data]);
}
