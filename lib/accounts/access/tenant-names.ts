// A tenant is named by its slug, by its id, or by `external:` and its external id. `hookwright.tenant_named` reads all three.
import { parsePublicId } from "@/lib/foundation/ids/public-id";

export const MAX_SLUG_LENGTH = 63;
export const MAX_EXTERNAL_ID_LENGTH = 255;

export function externalIdIn(name: string): string | undefined {
  return /^\s*external:(.*)$/is.exec(name)?.[1]?.trim();
}

export function isTenantId(name: string): boolean {
  return parsePublicId("tenant", name) !== null;
}

/** Slugs are often the platform's customer ids, and two of those may differ only in letter case. So none is folded. */
export function capitalsProblem(name: string): string | null {
  const isSlug = externalIdIn(name) === undefined && !isTenantId(name);
  return isSlug && /\p{Lu}/u.test(name) ? "A slug has no capital letters, and must match exactly." : null;
}

export function slugProblem(slug: string): string | null {
  if (isTenantId(slug)) return "A slug can't look like a tenant's id.";
  if (/^[a-z0-9][a-z0-9_-]*$/.test(slug)) return null;
  return capitalsProblem(slug) ?? "Use lower-case letters, digits, - and _, starting with a letter or digit.";
}

export function noSuchTenant(name: string): string {
  const externalId = externalIdIn(name);
  if (externalId !== undefined) return `No tenant has the external id "${externalId}". Letter case counts.`;
  if (isTenantId(name)) return `No tenant has the id ${name}.`;
  return [`No tenant has the slug "${name}".`, capitalsProblem(name)].filter(Boolean).join(" ");
}

/** A slug to suggest for what a tenant is called. */
export function slugFor(title: string): string {
  const words = title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join("-").slice(0, MAX_SLUG_LENGTH) ?? "";
}
