import type { AuthConfig, Webhook } from "@/lib/foundation/db/generated/client";
import { locationOf, type CredentialLocation } from "@/lib/wire/credentials";
import { headerName, type Profile } from "@/lib/wire/profiles/profile";

export interface Clash {
  field: "headers" | "authConfigIds";
  problem: string;
}

function placeOf(location: CredentialLocation | null): string {
  if (!location) return "the client certificate";
  const { in: part, name } = location;
  return part === "HEADER" ? `the header ${name.toLowerCase()}` : `the query parameter ${name}`;
}

/** The first two things that would write the same header or query parameter. */
export function findClash(
  profile: Profile,
  webhook: Pick<Webhook, "brand" | "headerNames"> & { url: string | null },
  authConfigs: Pick<AuthConfig, "name" | "type" | "location">[],
): Clash | null {
  const writers = new Map<string, string>();
  for (const header of profile.headers) {
    writers.set(placeOf({ in: "HEADER", name: headerName(header, webhook.brand) }), `the ${profile.name} profile`);
  }
  for (const name of webhook.url ? new URL(webhook.url).searchParams.keys() : []) {
    writers.set(placeOf({ in: "QUERY", name }), "the URL");
  }

  const additions = [
    ...webhook.headerNames.map((name) => ["headers", `the fixed header ${name}`, { in: "HEADER", name }] as const),
    ...authConfigs.map((config) => ["authConfigIds", `the auth config "${config.name}"`, locationOf(config)] as const),
  ];
  for (const [field, writer, location] of additions) {
    const place = placeOf(location);
    const earlier = writers.get(place);
    if (earlier) return { field, problem: `Both ${earlier} and ${writer} would write ${place}.` };
    writers.set(place, writer);
  }
  return null;
}
