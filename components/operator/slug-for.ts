import { MAX_SLUG_LENGTH } from "@/lib/accounts/access/slugs";

/** A slug to suggest for a tenant's name. */
export function slugFor(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join("-").slice(0, MAX_SLUG_LENGTH) ?? "";
}
