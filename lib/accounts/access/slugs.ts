export const SLUG = /^[a-z0-9][a-z0-9_-]*$/;
export const MAX_SLUG_LENGTH = 63;

/** Slugs are often the platform's customer ids, and two of those may differ only in letter case. So none is folded. */
export function capitalsProblem(slug: string): string | null {
  return /\p{Lu}/u.test(slug) ? "A slug has no capital letters, and must match exactly." : null;
}

export function noSuchSlug(slug: string): string {
  return [`No tenant has the slug "${slug}".`, capitalsProblem(slug)].filter(Boolean).join(" ");
}
