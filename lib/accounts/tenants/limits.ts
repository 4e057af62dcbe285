import type { Tenant } from "@/lib/foundation/db/generated/client";
import { advisoryLock } from "@/lib/foundation/db/prisma";
import { newId } from "@/lib/foundation/ids/ulid";
import type { Settings, TenantLimits } from "@/lib/foundation/settings/settings";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

export type LimitName = keyof TenantLimits;

const NOTICE_INTERVAL_MS = 24 * 3_600_000;
const RECHECK_MS = 60_000;

export function limitsOf({ tenantLimits }: Settings, tenant: Pick<Tenant, LimitName>): TenantLimits {
  return {
    maxWebhooks: tenant.maxWebhooks ?? tenantLimits.maxWebhooks,
    maxEventsPerSecond: tenant.maxEventsPerSecond ?? tenantLimits.maxEventsPerSecond,
    maxBytesPerDay: tenant.maxBytesPerDay ?? tenantLimits.maxBytesPerDay,
  };
}

const recentlyNoted = perProcess(() => new Set<string>());

/** Raises one notice a day for each limit. It never rejects, and a flood of refusals costs one statement a minute. */
export async function noteLimitReached(services: Services, tenantId: string, limit: LimitName): Promise<void> {
  const noted = recentlyNoted(services);
  const subject = `limit:${tenantId}:${limit}`;
  if (noted.has(subject)) return;
  noted.add(subject);
  setTimeout(() => noted.delete(subject), RECHECK_MS).unref();
  const notice = { tenantId, kind: "limit_reached", detail: limit } as const;
  await services.db
    .$transaction(async (tx) => {
      await advisoryLock(tx, subject);
      const createdAt = { gt: new Date(Date.now() - NOTICE_INTERVAL_MS) };
      if (await tx.notification.findFirst({ where: { ...notice, createdAt } })) return;
      await tx.notification.create({ data: { id: newId(), ...notice } });
    })
    .catch((err: unknown) => services.log.warn({ err }, "Couldn't raise the notice of a limit"));
}
