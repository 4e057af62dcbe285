import { Counter } from "prom-client";
import { FairShare } from "@/lib/foundation/concurrency/fair-share";
import { TenantSemaphore } from "@/lib/foundation/concurrency/tenant-semaphore";
import { GENERAL_CONNECTIONS } from "@/lib/foundation/db/pool";
import { isOverloaded, overloaded } from "@/lib/foundation/errors";
import { metricsRegistry } from "@/lib/runtime/metrics";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

const MAX_BYTES = 128 * 1024 * 1024;
// What a request costs in memory beyond its payloads, roughly.
const REQUEST_BYTES = 16 * 1024;

const gate = perProcess((services) => {
  const events = new Counter({
    name: "hookwright_publishes_total",
    help: "Events offered by publishers, by whether they were accepted or turned away for overload.",
    labelNames: ["outcome"],
    registers: [metricsRegistry(services)],
  });
  // A series that is there at zero lets an alert see the first refusals.
  events.inc({ outcome: "overloaded" }, 0);
  // One connection is left for the console and the health checks.
  return { share: new FairShare(MAX_BYTES), connections: new TenantSemaphore(GENERAL_CONNECTIONS - 1), events };
});

/**
 * Whose share a request for these tenants takes from. All that span several have one between them, so they can neither
 * crowd out a tenant nor be refused for one that floods.
 */
export function shareOf([first = "", ...others]: string[]): string {
  return others.every((tenantId) => tenantId === first) ? first : "several tenants";
}

/** Bounds the events that wait for the database in this process. The tenant that floods is the one turned away. */
export async function admit<Result>(
  services: Services,
  tenantId: string,
  payloads: Uint8Array[],
  publish: () => Promise<Result>,
): Promise<Result> {
  const { share, events } = gate(services);
  if (!share.allows(tenantId)) {
    events.inc({ outcome: "overloaded" }, payloads.length);
    throw overloaded();
  }
  const bytes = payloads.reduce((sum, payload) => sum + payload.length, REQUEST_BYTES);
  share.take(tenantId, bytes);
  try {
    const result = await publish();
    events.inc({ outcome: "accepted" }, payloads.length);
    return result;
  } catch (error) {
    if (isOverloaded(error)) events.inc({ outcome: "overloaded" }, payloads.length);
    throw error;
  } finally {
    share.take(tenantId, -bytes);
  }
}

/** For work that needs a connection to itself. One tenant's can take only about half of them. */
export function inTenantsTurn<Result>(
  services: Services,
  tenantId: string,
  work: () => Promise<Result>,
): Promise<Result> {
  return gate(services).connections.run(tenantId, work);
}
