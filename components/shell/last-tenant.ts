const COOKIE = "hookwright-tenant=";

export function rememberTenant(slug: string): void {
  document.cookie = `${COOKIE}${slug}; path=/; max-age=31536000; samesite=lax`;
}

export function lastTenant(): string {
  const cookie = document.cookie.split("; ").find((candidate) => candidate.startsWith(COOKIE));
  return cookie?.slice(COOKIE.length) ?? "";
}
