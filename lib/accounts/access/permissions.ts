export const ROLES = ["OWNER", "ADMIN", "VIEWER"] as const;
export type Role = (typeof ROLES)[number];

export const SCOPES = ["publish", "read", "manage"] as const;
export type Scope = (typeof SCOPES)[number];

/**
 * The parts of a tenant that lie outside a portal. A route in one needs it beside its own permission. `staff` is the
 * platform's own side: the tenant's settings, its people, the audit log, changes to the catalogue, and refresh URLs.
 */
export const AREAS = ["api-keys", "sources", "staff"] as const;
export type Area = (typeof AREAS)[number];

/** What can be done inside a tenant. A key's scopes are the permissions of the same names. */
export const PERMISSIONS = [...SCOPES, ...AREAS, "reveal", "members", "owners", "portal"] as const;
export type Permission = (typeof PERMISSIONS)[number];

export const ROLE_PERMISSIONS: Record<Role, readonly Permission[]> = {
  OWNER: [...SCOPES, ...AREAS, "reveal", "members", "owners"],
  ADMIN: [...SCOPES, ...AREAS, "reveal", "members"],
  VIEWER: ["read", ...AREAS],
};

export const PLATFORM_KEY_PERMISSIONS: readonly Permission[] = [...SCOPES, ...AREAS, "portal"];

/** What a portal link may allow an admin, beside webhooks, auth configs, their secrets and their history. */
export const PORTAL_GRANTS = ["publish", "api-keys", "sources"] as const;

export function portalPermissions(role: Role, allow: readonly string[]): readonly Permission[] {
  if (role !== "ADMIN") return ["read"];
  return ["read", "manage", "reveal", ...PORTAL_GRANTS.filter((grant) => allow.includes(grant))];
}

export const WHO_HAS: Record<Permission, string> = {
  publish: "an owner, an admin, a key with the publish scope, or a portal link that allows publish",
  read: "a member or a key with the read scope",
  manage: "an owner, an admin or a key with the manage scope",
  "api-keys": "a member, a key that wasn't made in a portal, or a portal link that allows api-keys",
  sources: "a member, a key that wasn't made in a portal, or a portal link that allows sources",
  staff: "a member, or a key that wasn't made in a portal",
  reveal: "an owner or admin, in the console",
  members: "an owner or admin who is signed in with their own account",
  owners: "an owner",
  portal: "the operator or a platform key",
};
