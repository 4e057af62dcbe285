import type { ActorContext } from "@/lib/accounts/access/context";
import { createTenant } from "@/lib/configuration/setup/create-tenant";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import { advisoryLock } from "@/lib/foundation/db/prisma";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";

/** The tenant whose webhooks get Hookwright's own events of all the others. It is made on first need. */
export function ensureOwnTenant(ctx: ActorContext): Promise<Tenant> {
  return ctx.db.$transaction(async (tx) => {
    await advisoryLock(tx, "own-tenant");
    const id = newId();
    return (
      (await tx.tenant.findFirst({ where: { isPlatform: true } })) ??
      createTenant(tx, ctx, { id, slug: publicId("tenant", id), name: "Platform subscriptions", isPlatform: true })
    );
  });
}
