import type { PublicContext, TenantContext } from "@/lib/access/context";
import type { Role } from "@/lib/access/permissions";
import { audit, type AuditTarget } from "@/lib/audit/audit";
import { hashToken, newToken } from "@/lib/encryption/tokens";
import { newId } from "@/lib/ids/ulid";

const LINK_LIFE_MS = 5 * 60 * 1000;
const SESSION_LIFE_MS = 8 * 60 * 60 * 1000;

function visitor(tenantId: string, email: string): AuditTarget {
  return { kind: "tenant", id: tenantId, name: email };
}

export async function createPortalLink(
  ctx: TenantContext,
  email: string,
  role: Role,
): Promise<{ url: string; expiresAt: Date }> {
  const tenantId = ctx.tenant.id;
  const token = newToken();
  const expiresAt = new Date(Date.now() + LINK_LIFE_MS);
  await ctx.db.$transaction(async (tx) => {
    await tx.portalLink.create({ data: { tokenHash: hashToken(token), tenantId, email, role, expiresAt } });
    await audit(tx, ctx, "portal_link.created", visitor(tenantId, email), { role });
  });
  return { url: `${ctx.settings.publicUrl}/portal?token=${token}`, expiresAt };
}

/** Spends the link. Answers with the new session's id, or null if the link was used or has expired. */
export function openPortalSession({ db, address }: PublicContext, token: string): Promise<string | null> {
  const live = { tokenHash: hashToken(token.trim()), expiresAt: { gt: new Date() } };
  return db.$transaction(async (tx) => {
    const link = await tx.portalLink.findFirst({ where: live });
    if (!link || (await tx.portalLink.deleteMany({ where: live })).count === 0) return null;
    const { tenantId, email, role } = link;
    const sessionId = newId();
    const expiresAt = new Date(Date.now() + SESSION_LIFE_MS);
    await tx.consoleSession.create({
      data: { id: sessionId, portalTenantId: tenantId, portalEmail: email, portalRole: role, expiresAt },
    });
    const actor = { kind: "portal", sessionId, tenantId, email, role } as const;
    await audit(tx, { actor, address, tenant: { id: tenantId } }, "portal_link.opened", visitor(tenantId, email), {
      role,
    });
    return sessionId;
  });
}
