import type { ActorContext, SessionActor } from "@/lib/accounts/access/context";
import { CUSTOMERS } from "@/lib/accounts/access/find-tenant";
import { ROLE_PERMISSIONS } from "@/lib/accounts/access/permissions";
import { toTenantView } from "@/lib/accounts/tenants/view-tenants";
import type { Me } from "./user-schemas";

export async function describeMe(ctx: ActorContext<SessionActor>): Promise<Me> {
  const { actor, db } = ctx;
  const { publicUrl } = ctx.settings;
  if (actor.kind === "portal") {
    const { email, role } = actor;
    const tenant = await db.tenant.findUniqueOrThrow({ where: { id: actor.tenantId } });
    const tenants = [{ ...toTenantView(ctx, tenant), role, permissions: [...actor.permissions] }];
    return { id: null, email, name: email, isOperator: false, mustEnrol: false, publicUrl, tenants };
  }

  const { userId, email, name, isOperator, mustEnrol } = actor;
  const person = { id: userId, email, name, isOperator, mustEnrol, publicUrl };
  if (mustEnrol) return { ...person, tenants: [] };
  const memberships = await db.member.findMany({
    where: { userId, tenant: CUSTOMERS },
    include: { tenant: true },
    orderBy: { tenant: { name: "asc" } },
  });
  // The operator is an owner everywhere. A platform may have very many tenants, so the rest are reached by /tenants.
  const others = isOperator
    ? await db.tenant.findMany({
        where: { ...CUSTOMERS, members: { none: { userId } } },
        orderBy: { name: "asc" },
        take: 250,
      })
    : [];
  const tenants = [...memberships, ...others.map((tenant) => ({ tenant, role: "OWNER" as const }))].map(
    (membership) => {
      const role = isOperator ? "OWNER" : membership.role;
      return { ...toTenantView(ctx, membership.tenant), role, permissions: [...ROLE_PERMISSIONS[role]] };
    },
  );
  return { ...person, tenants };
}
