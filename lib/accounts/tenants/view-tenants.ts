import type { Actor, ActorContext } from "@/lib/accounts/access/context";
import { actsForPlatform, enterTenant } from "@/lib/accounts/access/enter-tenant";
import { CUSTOMERS, findTenant } from "@/lib/accounts/access/find-tenant";
import { capitalsProblem } from "@/lib/accounts/access/tenant-names";
import type { Prisma, Tenant } from "@/lib/foundation/db/generated/client";
import { invalid } from "@/lib/foundation/errors";
import { publicId } from "@/lib/foundation/ids/public-id";
import { LAST_ID } from "@/lib/foundation/ids/ulid";
import { pageArguments, toPage, type Page } from "@/lib/foundation/schemas/pages";
import { revisionOf, type EditableFields } from "@/lib/foundation/schemas/revisions";
import type { Settings } from "@/lib/foundation/settings/settings";
import { limitsOf } from "./limits";
import type { TenantQuery, TenantView } from "./tenant-schemas";

/** With no actor, it is somebody who is about to have an account. */
interface Reader {
  settings: Settings;
  actor?: Actor;
}

type EditableTenant = Omit<TenantView, "id" | "slug" | "isPlatform" | "effectiveLimits" | "revision" | "createdAt">;

export function editableFields({ actor }: Reader, tenant: Tenant): EditableTenant {
  const { name, brand, defaultProfile, apiVersion, externalId, contactEmails, retentionDays } = tenant;
  const { maxWebhooks, maxEventsPerSecond, maxBytesPerDay } = tenant;
  return {
    ...{ name, brand, defaultProfile, apiVersion, externalId, contactEmails, retentionDays },
    status: tenant.status === "ACTIVE" ? "ACTIVE" : "SUSPENDED",
    limits: { maxWebhooks, maxEventsPerSecond, maxBytesPerDay },
    // Even its digest in a revision would let others test a guess.
    ...(actor && actsForPlatform(actor) && { metadata: tenant.metadata as TenantView["metadata"] }),
  };
}

/** Each limit is edited by itself. */
export function byPath({ limits, ...fields }: { limits?: object }): EditableFields {
  return {
    ...fields,
    ...Object.fromEntries(Object.entries(limits ?? {}).map(([name, value]) => [`limits.${name}`, value])),
  };
}

export function toTenantView(reader: Reader, tenant: Tenant): TenantView {
  const { id, slug, isPlatform, createdAt } = tenant;
  const fields = editableFields(reader, tenant);
  const effectiveLimits = limitsOf(reader.settings, tenant);
  return { id, slug, isPlatform, ...fields, effectiveLimits, revision: revisionOf(byPath(fields)), createdAt };
}

async function visibleTo(ctx: ActorContext): Promise<Prisma.TenantWhereInput> {
  const { actor } = ctx;
  if (actsForPlatform(actor)) return {};
  if (actor.kind === "user") return { members: { some: { userId: actor.userId } } };
  const name = actor.kind === "portal" ? publicId("tenant", actor.tenantId) : null;
  return { id: (await enterTenant(ctx, name, "read")).tenant.id };
}

export async function listTenants(ctx: ActorContext, query: TenantQuery): Promise<Page<TenantView>> {
  const { slug: name, externalId } = query;
  const problem = capitalsProblem(name ?? "");
  if (problem) throw invalid({ slug: problem });
  const named = name === undefined ? CUSTOMERS : { id: (await findTenant(ctx.pool, name))?.id ?? LAST_ID };
  const rows = await ctx.db.tenant.findMany(pageArguments(query, { AND: [await visibleTo(ctx), named], externalId }));
  return toPage(
    rows.map((row) => toTenantView(ctx, row)),
    query,
  );
}
