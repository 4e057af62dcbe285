import type { ActorContext } from "@/lib/accounts/access/context";
import { findTenant } from "@/lib/accounts/access/find-tenant";
import { noSuchTenant } from "@/lib/accounts/access/tenant-names";
import { audit } from "@/lib/accounts/audit/audit";
import { changeMembers } from "@/lib/accounts/members/change-members";
import { outliveOldConfigs } from "@/lib/configuration/config-life";
import { inBatches } from "@/lib/foundation/concurrency/in-batches";
import { AppError, conflict } from "@/lib/foundation/errors";
import { parsePublicId, publicId } from "@/lib/foundation/ids/public-id";
import { JOBS_SCHEMA, MAIL_QUEUE } from "@/lib/foundation/jobs/queues";
import { STATUS } from "@/lib/wire/delivery-status";
import { eraseMembers } from "./erase-members";
import { deleteCopies } from "./tenant-rows";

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

/** The operator's copies of its events name it, and could still be sent. The workers erase what this has no time for. */
async function eraseCopies({ db, pool }: ActorContext, tenantId: string): Promise<boolean> {
  const platform = await db.tenant.findFirst({ where: { isPlatform: true }, select: { id: true } });
  let hadAny = false;
  await inBatches(AbortSignal.timeout(5000), async () => {
    const isAny = !!platform && (await deleteCopies(pool, platform.id, publicId("tenant", tenantId))).length > 0;
    hadAny ||= isAny;
    return isAny;
  });
  return hadAny;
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
  const hadCopies = await eraseCopies(ctx, tenantId);
  const unfinished = { tenantId, status: { in: UNFINISHED } };
  if (hadCopies || (await ctx.db.delivery.findFirst({ where: unfinished, select: { id: true } }))) {
    await outliveOldConfigs(ctx);
  }
}
