const COOKIE = "hookwright-tenant";

export function rememberTenant(slug: string): void {
  document.cookie = `${COOKIE}=${slug}; path=/; max-age=31536000; samesite=lax`;
}

export function wasLastTenant(slug: string): boolean {
  return document.cookie.split("; ").includes(`${COOKIE}=${slug}`);
}
