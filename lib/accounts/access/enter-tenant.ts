import type { Tenant } from "@/lib/foundation/db/generated/client";
import { AppError, forbidden, notFound } from "@/lib/foundation/errors";
import type { Actor, ActorContext, TenantContext } from "./context";
import { findTenant } from "./find-tenant";
import { PERMISSIONS, PLATFORM_KEY_PERMISSIONS, ROLE_PERMISSIONS, WHO_HAS, type Permission } from "./permissions";
import { capitalsProblem, noSuchTenant } from "./tenant-names";

export const TENANT_REQUIRED = new AppError(
  "unreadable",
  "Name the tenant in the header Hookwright-Tenant: its slug, its id or external:ID.",
  { code: "tenant_required" },
);
export const TENANT_SUSPENDED = new AppError("forbidden", "This account is suspended.", { code: "tenant_suspended" });

/** The operator and platform keys. Neither a tenant's limits nor its suspension binds them. */
export function actsForPlatform(actor: Actor): boolean {
  return actor.kind === "platform-key" || (actor.kind === "user" && actor.isOperator);
}

async function namedTenant({ actor, pool }: ActorContext, name: string | null): Promise<Tenant | undefined> {
  if (name !== null) return "keyId" in actor && actor.tenantName === name ? actor.tenant : findTenant(pool, name);
  if (actor.kind === "tenant-key") return actor.tenant;
  throw TENANT_REQUIRED;
}

/** Null for an actor who doesn't belong in the tenant. */
async function permissionsIn({ actor, db }: ActorContext, tenantId: string): Promise<readonly Permission[] | null> {
  switch (actor.kind) {
    case "tenant-key":
      return actor.tenant.id === tenantId ? actor.permissions : null;
    case "platform-key":
      return PLATFORM_KEY_PERMISSIONS;
    case "portal":
      return actor.tenantId === tenantId ? actor.permissions : null;
    case "user": {
      if (actor.isOperator) return PERMISSIONS;
      const member = await db.member.findUnique({ where: { tenantId_userId: { tenantId, userId: actor.userId } } });
      return member && ROLE_PERMISSIONS[member.role];
    }
  }
}

export function requirePermission(ctx: TenantContext, permission: Permission): void {
  if (!ctx.permissions.includes(permission)) throw forbidden(`This needs ${WHO_HAS[permission]}.`);
}

/** The one tenant and permission check. To an outsider, a tenant looks as if it didn't exist. */
export async function enterTenant(
  ctx: ActorContext,
  name: string | null,
  permission: Permission,
): Promise<TenantContext> {
  const tenant = await namedTenant(ctx, name);
  const permissions = tenant && (await permissionsIn(ctx, tenant.id));
  if (!tenant || !permissions) {
    const isExplained = name !== null && (actsForPlatform(ctx.actor) || capitalsProblem(name));
    throw isExplained ? new AppError("not_found", noSuchTenant(name)) : notFound("tenant");
  }
  if (tenant.status !== "ACTIVE" && !actsForPlatform(ctx.actor)) throw TENANT_SUSPENDED;
  const entered = { ...ctx, tenant, permissions };
  requirePermission(entered, permission);
  return entered;
}
