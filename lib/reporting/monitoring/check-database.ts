import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { withTimeout } from "@/lib/foundation/db/unavailable";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

// Checks share their statements, since anybody may ask and publishes need the same connections.
const checker = perProcess(({ pool, hotPool }) =>
  createBatcher<void, void>(async () => void (await Promise.all([pool.query("select"), hotPool.query("select")])), {
    capacity: Infinity,
    refusesWhenStalled: true,
  }),
);

/** Asks through both pools: one may hold dead connections while the other opens new ones. */
export function checkDatabase(services: Services): Promise<void> {
  return withTimeout(checker(services)());
}
