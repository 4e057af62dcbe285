// The browser and next.config.ts read this too, so it imports nothing but types.
import type { Permission } from "../access/permissions";

export const PORTAL_ROOT = "/portal";
export const PORTAL_HOME = "/webhooks";

/** Not `Authorization`, which a proxy in front may use for a sign-in of its own. */
export const PORTAL_SESSION_HEADER = "hookwright-portal-session";

/** A portal's pages are the console's, served as if for a tenant of this name, which no slug can be. */
export const PORTAL_SEGMENT = "~";

/** The pages of the console that a portal has, each with what it needs. */
export const PORTAL_ROUTES: Record<string, Permission> = {
  "/webhooks": "read",
  "/webhooks/new": "read",
  "/webhooks/:id": "read",
  "/webhooks/:id/dead-letters": "read",
  "/webhooks/:id/inbox": "read",
  "/webhooks/:id/secret": "read",
  "/webhooks/:id/settings": "read",
  "/webhooks/:id/test": "read",
  "/history": "read",
  "/history/:id": "read",
  "/dead-letters": "read",
  "/events": "read",
  "/events/types": "read",
  "/events/:id": "read",
  "/secrets": "read",
  "/auth-configs": "read",
  "/sources": "sources",
  "/sources/:id": "sources",
  "/settings/api-keys": "api-keys",
};

export function isPortalAddress(pathname: string): boolean {
  return pathname === PORTAL_ROOT || pathname.startsWith(`${PORTAL_ROOT}/`);
}

/** The page at a path below the portal's root, which may be in any letter case, with the path as it should be spelled. */
export function findPortalPage(pathname: string): { pathname: string; needs: Permission } | undefined {
  for (const [route, needs] of Object.entries(PORTAL_ROUTES)) {
    const match = new RegExp(`^${route.replace(":id", "(\\w[\\w.-]*)")}/?$`, "i").exec(pathname);
    if (match) return { pathname: route.replace(":id", match[1] ?? ""), needs };
  }
  return undefined;
}
