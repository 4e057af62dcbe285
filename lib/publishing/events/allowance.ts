// The limits on what a tenant publishes itself. All processes count in one row of `tenant_usage`.

import { limitsOf, noteLimitReached } from "@/lib/accounts/tenants/limits";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import { rowParameters } from "@/lib/foundation/db/row-parameters";
import { statement } from "@/lib/foundation/db/statement";
import { AppError } from "@/lib/foundation/errors";
import type { Settings, TenantLimits } from "@/lib/foundation/settings/settings";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import type { NewEvent } from "./store-events";

type LimitName = "maxEventsPerSecond" | "maxBytesPerDay";

/** A limit that is null is off. */
export type Allowance = { tenantId: string } & Record<LimitName, number | null>;

export type LimitedTenant = Pick<Tenant, "id" | keyof TenantLimits>;

interface Usage {
  events: number;
  bytes: number;
}

const UNITS: Record<LimitName, string> = {
  maxEventsPerSecond: "events a second",
  maxBytesPerDay: "bytes of data a day",
};

function describeLimit(allowance: Allowance, limit: LimitName): string {
  return `limit of ${allowance[limit]?.toLocaleString("en")} ${UNITS[limit]} (${limit})`;
}

export class LimitReached extends AppError {
  constructor(
    allowance: Allowance,
    readonly limit: LimitName,
    retryAfterSeconds: number,
  ) {
    const message = `This would pass the ${describeLimit(allowance, limit)}. Nothing of it was stored.`;
    super("rate_limited", message, { code: "limit_reached", retryAfterSeconds });
  }
}

const asked = rowParameters({
  tenantId: "uuid",
  events: "int4",
  bytes: "int4",
  maxEventsPerSecond: "int4",
  maxBytesPerDay: "float8",
});

/**
 * Answers in order, with a null limit for what was counted. Rows are locked by tenant, so that two processes can't
 * deadlock. The commit doesn't wait for the disk, since the events' commit follows it.
 */
const countUsage = statement<Buffer[], { limit: LimitName | null; waitSeconds: number }>(
  "count-usage",
  `select refusal.limit_name as limit, refusal.wait_seconds as "waitSeconds"
   from set_config('synchronous_commit', 'off', true),
     (select * from (${asked.select}) as given order by "tenantId", n) as g
     left join hookwright.use_allowance("tenantId", events, bytes, "maxEventsPerSecond", "maxBytesPerDay"::bigint)
       as refusal on true
   order by n`,
);

const count = perProcess(({ hotPool }) =>
  createBatcher((requests: (Allowance & Usage)[]) => countUsage(hotPool, ...asked.values(requests)), {
    capacity: 200,
    refusesWhenStalled: true,
  }),
);

function usageOf(events: NewEvent[]): Usage {
  return { events: events.length, bytes: events.reduce((sum, { data }) => sum + data.length, 0) };
}

/** Null for a tenant that has neither limit. */
export function allowanceOf(settings: Settings, tenant: LimitedTenant): Allowance | null {
  const { maxEventsPerSecond, maxBytesPerDay } = limitsOf(settings, tenant);
  if (maxEventsPerSecond === null && maxBytesPerDay === null) return null;
  return { tenantId: tenant.id, maxEventsPerSecond, maxBytesPerDay };
}

/** For a sender who can send less. Told to wait, it would come back for ever. */
export async function refuseWhatNeverFits(services: Services, allowance: Allowance, events: NewEvent[]): Promise<void> {
  const usage = usageOf(events);
  const amounts = [
    ["maxEventsPerSecond", usage.events],
    ["maxBytesPerDay", usage.bytes],
  ] as const;
  for (const [limit, amount] of amounts) {
    if (amount <= (allowance[limit] ?? Infinity)) continue;
    await noteLimitReached(services, allowance.tenantId, limit);
    const message = `This request alone is over the ${describeLimit(allowance, limit)}. Send less at a time.`;
    throw new AppError("invalid", message, { code: "limit_reached" });
  }
}

/** Reserves room for the `expected` events or throws `LimitReached`, and gives back what `store` then doesn't add. */
export async function withinAllowance<Result extends { added: NewEvent[] }>(
  services: Services,
  allowance: Allowance,
  expected: NewEvent[],
  store: () => Promise<Result>,
): Promise<Result> {
  if (expected.length === 0) return store();
  const reserved = usageOf(expected);
  const { limit, waitSeconds } = await count(services)({ ...allowance, ...reserved });
  if (limit) {
    await noteLimitReached(services, allowance.tenantId, limit);
    throw new LimitReached(allowance, limit, waitSeconds);
  }

  let used = usageOf([]);
  try {
    const result = await store();
    used = usageOf(result.added);
    return result;
  } finally {
    if (used.events < reserved.events) {
      const unused = { events: used.events - reserved.events, bytes: used.bytes - reserved.bytes };
      await count(services)({ ...allowance, ...unused }).catch((err: unknown) =>
        services.log.warn({ err }, "Couldn't give back a tenant's unused allowance"),
      );
    }
  }
}
