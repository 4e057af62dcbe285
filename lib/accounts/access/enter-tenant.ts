import type { Tenant } from "@/lib/foundation/db/generated/client";
import { AppError, forbidden, notFound } from "@/lib/foundation/errors";
import type { ActorContext, TenantContext } from "./context";
import { PLATFORM_KEY_PERMISSIONS, ROLE_PERMISSIONS, WHO_HAS, type Permission } from "./permissions";
import { capitalsProblem, noSuchSlug } from "./slugs";

export type TenantName = { id: string } | { slug: string } | null;

async function findTenant(ctx: ActorContext, name: TenantName): Promise<Tenant | null | undefined> {
  if (name && "id" in name) return ctx.db.tenant.findUnique({ where: name });
  if (name) {
    if (capitalsProblem(name.slug)) throw new AppError("not_found", noSuchSlug(name.slug));
    if (!("keyId" in ctx.actor)) return ctx.db.tenant.findUnique({ where: name });
    return ctx.actor.tenant?.slug === name.slug ? ctx.actor.tenant : null;
  }
  if (ctx.actor.kind === "tenant-key") return ctx.actor.tenant;
  throw new AppError("unreadable", "Name the tenant in the header Hookwright-Tenant: SLUG.", {
    code: "tenant_required",
  });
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
      if (actor.isOperator) return ROLE_PERMISSIONS.OWNER;
      const member = await db.member.findUnique({ where: { tenantId_userId: { tenantId, userId: actor.userId } } });
      return member && ROLE_PERMISSIONS[member.role];
    }
  }
}

export function requirePermission(ctx: TenantContext, permission: Permission): void {
  if (!ctx.permissions.includes(permission)) throw forbidden(`This needs ${WHO_HAS[permission]}.`);
}

/** The one tenant and permission check. To an outsider, a tenant looks as if it didn't exist. */
export async function enterTenant(ctx: ActorContext, name: TenantName, permission: Permission): Promise<TenantContext> {
  const tenant = await findTenant(ctx, name);
  const permissions = tenant && (await permissionsIn(ctx, tenant.id));
  if (!tenant || !permissions) throw notFound("tenant");
  const entered = { ...ctx, tenant, permissions };
  requirePermission(entered, permission);
  return entered;
}
