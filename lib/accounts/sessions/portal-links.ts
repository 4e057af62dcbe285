import { z } from "zod";
import type { PlatformKeyActor, PortalActor, PublicContext, TenantContext } from "@/lib/accounts/access/context";
import { PORTAL_GRANTS, portalPermissions } from "@/lib/accounts/access/permissions";
import { audit, type AuditTarget } from "@/lib/accounts/audit/audit";
import { hashToken, newToken } from "@/lib/foundation/encryption/tokens";
import { forbidden, invalid } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { choice, email, listOf, timestamp, withoutRepeats } from "@/lib/foundation/schemas/fields";

const LINK_LIFE_MS = 5 * 60 * 1000;
const SESSION_LIFE_MS = 8 * 60 * 60 * 1000;

export const portalLinkInput = z.strictObject({
  email,
  role: choice(["ADMIN", "VIEWER"]),
  allow: listOf(choice(PORTAL_GRANTS), 0, 10)
    .transform(withoutRepeats)
    .optional()
    .meta({ description: "What else an `ADMIN` may do. Nothing, unless given." }),
});

export const portalLinkSchema = z.object({ url: z.string(), expiresAt: timestamp });

function visitor(tenantId: string, email: string): AuditTarget {
  return { kind: "tenant", id: tenantId, name: email };
}

export async function createPortalLink(
  ctx: TenantContext<PlatformKeyActor>,
  { email, role, allow = [] }: z.output<typeof portalLinkInput>,
): Promise<z.output<typeof portalLinkSchema>> {
  if (role !== "ADMIN" && allow.length > 0) throw invalid({ allow: "Only a link for an ADMIN can allow more." });
  if (!ctx.actor.keyId) throw forbidden("This needs a platform key.");
  const tenantId = ctx.tenant.id;
  const token = newToken();
  const expiresAt = new Date(Date.now() + LINK_LIFE_MS);
  await ctx.db.$transaction(async (tx) => {
    await tx.portalLink.create({
      data: { tokenHash: hashToken(token), tenantId, platformKeyId: ctx.actor.keyId, email, role, allow, expiresAt },
    });
    await audit(tx, ctx, "portal_link.created", visitor(tenantId, email), { role, allow });
  });
  return { url: `${ctx.settings.publicUrl}/portal?token=${token}`, expiresAt };
}

/** Spends the link. Answers with the new session's id, or null if it was used, has expired or its key was revoked. */
export function openPortalSession({ db, address }: PublicContext, token: string): Promise<string | null> {
  const tokenHash = hashToken(token.trim());
  return db.$transaction(async (tx) => {
    const link = await tx.portalLink.findFirst({
      where: { tokenHash, expiresAt: { gt: new Date() }, platformKey: { revokedAt: null } },
    });
    if (!link || (await tx.portalLink.deleteMany({ where: { tokenHash } })).count === 0) return null;
    const { tenantId, email, role, allow } = link;
    const sessionId = newId();
    await tx.consoleSession.create({
      data: {
        id: sessionId,
        portalTenantId: tenantId,
        portalKeyId: link.platformKeyId,
        portalEmail: email,
        portalRole: role,
        portalAllow: allow,
        expiresAt: new Date(Date.now() + SESSION_LIFE_MS),
      },
    });
    const permissions = portalPermissions(role, allow);
    const actor: PortalActor = { kind: "portal", sessionId, tenantId, email, role, permissions };
    const author = { actor, address, tenant: { id: tenantId } };
    await audit(tx, author, "portal_link.opened", visitor(tenantId, email), { role, allow });
    return sessionId;
  });
}
