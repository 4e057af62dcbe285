import type { PortalActor, PublicContext, TenantContext } from "@/lib/accounts/access/context";
import { portalPermissions } from "@/lib/accounts/access/permissions";
import { audit } from "@/lib/accounts/audit/audit";
import type { PortalLink, Prisma } from "@/lib/foundation/db/generated/client";
import { hashToken, newToken } from "@/lib/foundation/encryption/tokens";
import { AppError } from "@/lib/foundation/errors";
import type { Services } from "@/lib/runtime/services";
import { PORTAL_HOME } from "./portal-routes";
import type { OpenedLink } from "./portal-schemas";

const SESSION_SECONDS = 8 * 3600;

/** A link, and the session that it becomes, last only as long as their tenant and whatever made them. */
function notRevoked(): Prisma.PortalLinkWhereInput {
  return {
    tenant: { status: { not: "ERASING" } },
    OR: [{ platformKey: { revokedAt: null } }, { operatorSession: { expiresAt: { gt: new Date() } } }],
  };
}

function actorOf({ tokenHash, tenantId, email, role, allow }: PortalLink): PortalActor {
  const sessionId = Buffer.from(tokenHash).toString("hex");
  return { kind: "portal", sessionId, tenantId, email, role, permissions: portalPermissions(role, allow) };
}

/** Spends the link. One that was used or has expired gives no session, but still tells the way back. */
export function openPortalLink({ db, address }: PublicContext, linkToken: string): Promise<OpenedLink> {
  const tokenHash = hashToken(linkToken);
  return db.$transaction(async (tx) => {
    const link = await tx.portalLink.findFirst({ where: { tokenHash, ...notRevoked() } });
    if (!link) return { session: null, returnUrl: null, theme: "system", path: PORTAL_HOME };
    const { tenantId, email, role, allow, returnUrl, path } = link;
    const options = { returnUrl, theme: link.theme as OpenedLink["theme"], path };

    const token = newToken();
    const { count } = await tx.portalLink.updateMany({
      where: { tokenHash, sessionHash: null, expiresAt: { gt: new Date() } },
      data: { sessionHash: hashToken(token), expiresAt: new Date(Date.now() + SESSION_SECONDS * 1000) },
    });
    if (count === 0) return { ...options, session: null };
    const author = { actor: actorOf(link), address, tenant: { id: tenantId } };
    await audit(tx, author, "portal_link.opened", { kind: "tenant", id: tenantId, name: email }, { role, allow });
    return { ...options, session: { token, expiresInSeconds: SESSION_SECONDS } };
  });
}

export async function authenticatePortal({ db }: Services, token: string): Promise<PortalActor> {
  const link = await db.portalLink.findFirst({
    where: { sessionHash: hashToken(token), expiresAt: { gt: new Date() }, ...notRevoked() },
  });
  if (!link) throw new AppError("unauthenticated", "This portal session has ended.");
  return actorOf(link);
}

/** Ends the tenant's links and their sessions: one person's, or all. */
export async function revokePortalLinks(ctx: TenantContext, email: string | undefined): Promise<void> {
  const tenantId = ctx.tenant.id;
  await ctx.db.$transaction(async (tx) => {
    const live = { tenantId, email, expiresAt: { gt: new Date() } };
    // The rows stay, so that a link still tells the way back.
    const { count } = await tx.portalLink.updateMany({ where: live, data: { expiresAt: new Date(0) } });
    const target = { kind: "tenant", id: tenantId, name: email ?? "everybody" } as const;
    if (count > 0) await audit(tx, ctx, "portal_link.revoked", target);
  });
}
