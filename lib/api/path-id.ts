import type { PublicContext, TenantContext } from "@/lib/accounts/access/context";
import { findTenant } from "@/lib/accounts/access/find-tenant";
import { findWebhookIdByCode } from "@/lib/configuration/webhooks/find-webhook";
import { parsePublicId, type IdKind } from "@/lib/foundation/ids/public-id";
import { profileName } from "@/lib/foundation/schemas/fields";

export type PathKind = IdKind | "profile";

/** The stored id behind what a path says: a public id, any name of a tenant, a webhook's code or a profile's name. */
export async function readPathId(
  ctx: PublicContext | TenantContext,
  kind: PathKind,
  text: string,
): Promise<string | undefined> {
  if (kind === "profile") return profileName.safeParse(text).data;
  if (kind === "tenant") return ("tenant" in ctx ? ctx.tenant : await findTenant(ctx.pool, text))?.id;
  const id = parsePublicId(kind, text) ?? undefined;
  return id ?? (kind === "webhook" && "tenant" in ctx ? findWebhookIdByCode(ctx.pool, ctx.tenant.id, text) : undefined);
}
