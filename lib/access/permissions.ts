export const ROLES = ["OWNER", "ADMIN", "VIEWER"] as const;
export type Role = (typeof ROLES)[number];

export const SCOPES = ["publish", "read", "manage"] as const;
export type Scope = (typeof SCOPES)[number];

/** What can be done inside a tenant. A key's scopes are the permissions of the same names. */
export const PERMISSIONS = [...SCOPES, "reveal", "members", "owners", "portal"] as const;
export type Permission = (typeof PERMISSIONS)[number];

export const ROLE_PERMISSIONS: Record<Role, readonly Permission[]> = {
  OWNER: [...SCOPES, "reveal", "members", "owners"],
  ADMIN: [...SCOPES, "reveal", "members"],
  VIEWER: ["read"],
};

export const PLATFORM_KEY_PERMISSIONS: readonly Permission[] = [...SCOPES, "portal"];

/** A portal session is no account, so it can't decide who else gets in. */
export function portalPermissions(role: Role): readonly Permission[] {
  return ROLE_PERMISSIONS[role].filter((permission) => permission !== "members" && permission !== "owners");
}

export const WHO_HAS: Record<Permission, string> = {
  publish: "an owner, an admin or a key with the publish scope",
  read: "a member or a key with the read scope",
  manage: "an owner, an admin or a key with the manage scope",
  reveal: "an owner or admin, in the console",
  members: "an owner or admin who is signed in with their own account",
  owners: "an owner",
  portal: "a platform key",
};
