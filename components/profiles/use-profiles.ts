import { useMemo } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import { compileProfile, type Profile } from "@/lib/wire/profiles/profile";

function compileView({ builtIn, revision, ...definition }: Schemas["Profile"]): Profile {
  return compileProfile(definition);
}

/** By name. The built-in ones are there at once, and the operator's own when they have been read. */
export function useProfiles(): Map<string, Profile> {
  const { data } = useTenantQuery(["profiles"], (api) => dataOf(api.GET("/profiles")), { live: false });
  return useMemo(() => {
    const own = data?.data.filter(({ builtIn }) => !builtIn).map(compileView) ?? [];
    return new Map([...Object.values(PROFILES), ...own].map((profile) => [profile.name, profile]));
  }, [data]);
}
