import type { PlatformKeyActor, TenantContext, UserActor } from "@/lib/accounts/access/context";
import { portalPermissions, type Permission } from "@/lib/accounts/access/permissions";
import { audit } from "@/lib/accounts/audit/audit";
import { hashToken, newToken } from "@/lib/foundation/encryption/tokens";
import { forbidden, invalid } from "@/lib/foundation/errors";
import { findPortalPage, PORTAL_HOME, PORTAL_ROOT } from "./portal-routes";
import type { PortalLinkInput, PortalLinkView } from "./portal-schemas";

const LINK_LIFE_MS = 5 * 60 * 1000;

/** Built from the route that it matches, so nothing that was typed can lead out of the portal. */
function startingPath(typed: string, permissions: readonly Permission[]): string {
  const [, pathname = "", query] = /^\/?([^?]*)(?:\?(.*))?$/s.exec(typed) ?? [];
  const page = findPortalPage(pathname === "" ? PORTAL_HOME : `/${pathname}`);
  if (!page) throw invalid({ path: "Expected a page of the portal, such as /webhooks, /history or /dead-letters." });
  if (!permissions.includes(page.needs)) throw invalid({ path: `This page needs a link that allows ${page.needs}.` });
  return query ? `${page.pathname}?${new URLSearchParams(query)}` : page.pathname;
}

export async function createPortalLink(
  ctx: TenantContext<PlatformKeyActor | UserActor>,
  input: PortalLinkInput,
): Promise<PortalLinkView> {
  const { actor, tenant } = ctx;
  const { role, allow = [], returnUrl } = input;
  if (tenant.isPlatform) throw forbidden("This tenant holds the events of all the others, so it has no portal.");
  if (role !== "ADMIN" && allow.length > 0) throw invalid({ allow: "Only a link for an ADMIN can allow more." });
  const path = startingPath(input.path ?? "", portalPermissions(role, allow));
  const maker =
    actor.kind === "user"
      ? { operatorSessionId: actor.sessionId, email: actor.email }
      : { platformKeyId: actor.keyId, email: input.email };

  const token = newToken();
  const expiresAt = new Date(Date.now() + LINK_LIFE_MS);
  const link = { ...maker, tenantId: tenant.id, role, allow, returnUrl, theme: input.theme ?? undefined, path };
  await ctx.db.$transaction(async (tx) => {
    await tx.portalLink.create({ data: { ...link, tokenHash: hashToken(token), expiresAt } });
    await audit(tx, ctx, "portal_link.created", { kind: "tenant", id: tenant.id, name: link.email }, { role, allow });
  });
  return { url: `${ctx.settings.publicUrl}${PORTAL_ROOT}?token=${token}`, expiresAt };
}
