import type { Actor, ActorContext } from "@/lib/accounts/access/context";
import { WHO_HAS } from "@/lib/accounts/access/permissions";
import { capitalsProblem } from "@/lib/accounts/access/slugs";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import { forbidden, invalid } from "@/lib/foundation/errors";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import type { TenantView } from "./tenant-schemas";
import { toTenantView } from "./update-tenant";

function visibleTo(actor: Actor): Prisma.TenantWhereInput {
  switch (actor.kind) {
    case "platform-key":
      return {};
    case "tenant-key":
      if (!actor.permissions.includes("read")) throw forbidden(`This needs ${WHO_HAS.read}.`);
      return { id: actor.tenant.id };
    case "portal":
      return { id: actor.tenantId };
    case "user":
      return actor.isOperator ? {} : { members: { some: { userId: actor.userId } } };
  }
}

export async function listTenants(ctx: ActorContext, query: PageQuery & { slug?: string }): Promise<Page<TenantView>> {
  const problem = capitalsProblem(query.slug ?? "");
  if (problem) throw invalid({ slug: problem });
  const where = { ...visibleTo(ctx.actor), slug: query.slug };
  return toPage((await ctx.db.tenant.findMany(pageArguments(query, where))).map(toTenantView), query);
}
