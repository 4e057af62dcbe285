import { z } from "zod";
import type { ActorContext } from "@/lib/accounts/access/context";
import { findTenant } from "@/lib/accounts/access/find-tenant";
import { externalIdIn, isTenantId, noSuchTenant } from "@/lib/accounts/access/tenant-names";
import { holdName, type UniqueName } from "@/lib/accounts/tenants/claim-names";
import { externalId, slug, type PutTenantInput, type TenantView } from "@/lib/accounts/tenants/tenant-schemas";
import { updateTenant } from "@/lib/accounts/tenants/update-tenant";
import { toTenantView } from "@/lib/accounts/tenants/view-tenants";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import { AppError, invalid } from "@/lib/foundation/errors";
import { validate } from "@/lib/foundation/schemas/validate";
import { createTenant, madeUpSlug } from "./create-tenant";

/** What a tenant that is made under this name will have. */
export function nameToGive(path: string): UniqueName {
  if (isTenantId(path)) throw new AppError("not_found", noSuchTenant(path));
  const given = externalIdIn(path);
  if (given === undefined) return validate(z.object({ slug }), { slug: path });
  return validate(z.object({ externalId }), { externalId: given });
}

function createUnlessMade(ctx: ActorContext, path: string, input: PutTenantInput): Promise<[Tenant, isNew: boolean]> {
  const name = nameToGive(path);
  return ctx.db.$transaction(async (tx) => {
    const madeMeanwhile = await holdName(tx, name);
    if (madeMeanwhile) return [madeMeanwhile, false];
    if (input.name === undefined) throw invalid({ name: "Required for a new tenant." });
    if ("slug" in name && name.slug !== (input.slug ?? name.slug)) throw invalid({ slug: "Differs from the path." });
    return [await createTenant(tx, ctx, { slug: madeUpSlug(input.name), ...input, ...name }), true];
  });
}

/** Makes the tenant that the path names, or changes it. Any number of calls at once make one. */
export async function putTenant(
  ctx: ActorContext,
  path: string,
  input: PutTenantInput,
): Promise<{ tenant: TenantView; isNew: boolean }> {
  const inPath = externalIdIn(path);
  if (inPath !== undefined && input.externalId !== undefined && input.externalId !== inPath) {
    throw invalid({ externalId: "Differs from the path. PATCH can change it." });
  }
  const found = await findTenant(ctx.pool, path);
  const [tenant, isNew] = found ? [found, false] : await createUnlessMade(ctx, path, input);
  if (isNew) return { tenant: toTenantView(ctx, tenant), isNew };
  const { slug = tenant.slug, ...changes } = input;
  if (slug !== tenant.slug) throw invalid({ slug: `It is ${tenant.slug}, and a slug never changes.` });
  return { tenant: await updateTenant(ctx, tenant.id, changes), isNew };
}
