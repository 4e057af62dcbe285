import type { ActorContext } from "@/lib/accounts/access/context";
import { findTenant } from "@/lib/accounts/access/find-tenant";
import { noSuchTenant } from "@/lib/accounts/access/tenant-names";
import { audit } from "@/lib/accounts/audit/audit";
import { changeMembers } from "@/lib/accounts/members/change-members";
import { outliveOldConfigs } from "@/lib/configuration/config-life";
import { AppError, conflict } from "@/lib/foundation/errors";
import { parsePublicId, publicId } from "@/lib/foundation/ids/public-id";
import { JOBS_SCHEMA, MAIL_QUEUE } from "@/lib/foundation/jobs/queues";
import { STATUS } from "@/lib/wire/delivery-status";
import { eraseMembers } from "./erase-members";

const DELETED = "tenant.deleted";
const UNFINISHED = [STATUS.PENDING, STATUS.RETRY_FAILED, STATUS.RETRYING];

/** Only an id still names a tenant that was deleted: its slug and external id are free. */
async function wasDeleted({ db }: ActorContext, name: string): Promise<boolean> {
  const id = parsePublicId("tenant", name);
  if (!id) return false;
  return (
    (await db.auditEntry.count({ where: { tenantId: null, action: DELETED, targetId: publicId("tenant", id) } })) > 0
  );
}

/** Leaves a tombstone that admits nobody and sends nothing. `eraseTenants` removes the rest, and then the tombstone. */
export async function deleteTenant(ctx: ActorContext, name: string): Promise<void> {
  const tenant = await findTenant(ctx.pool, name);
  if (!tenant && (await wasDeleted(ctx, name))) return;
  if (!tenant) throw new AppError("not_found", noSuchTenant(name));
  if (tenant.isPlatform) {
    throw conflict("platform_tenant", "This holds the operator's own subscriptions, and can't be deleted.");
  }

  const tenantId = tenant.id;
  await changeMembers(ctx.db, tenantId, async (tx) => {
    const { count } = await tx.tenant.updateMany({
      where: { id: tenantId, status: { not: "ERASING" } },
      // No slug has a colon.
      data: {
        status: "ERASING",
        slug: `erasing:${tenantId}`,
        externalId: null,
        name: "",
        metadata: {},
        contactEmails: [],
      },
    });
    if (count === 0) return;
    await tx.apiKey.updateMany({ where: { tenantId, revokedAt: null }, data: { revokedAt: new Date() } });
    await tx.portalLink.deleteMany({ where: { tenantId } });
    await tx.invitation.deleteMany({ where: { tenantId } });
    await tx.idempotentRequest.deleteMany({ where: { tenantId } });
    await tx.$executeRawUnsafe(
      `delete from ${JOBS_SCHEMA}.job where name = $1 and group_id = $2`,
      MAIL_QUEUE,
      tenantId,
    );
    await eraseMembers(tx, ctx, tenantId);
    await audit(tx, ctx, DELETED, { kind: "tenant", id: tenantId });
  });
  if (await ctx.db.delivery.findFirst({ where: { tenantId, status: { in: UNFINISHED } }, select: { id: true } })) {
    await outliveOldConfigs(ctx);
  }
}
