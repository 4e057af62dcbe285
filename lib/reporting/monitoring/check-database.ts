import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import type { Sql } from "@/lib/foundation/db/statement";
import { withTimeout } from "@/lib/foundation/db/unavailable";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

/** Tells a database from any other, a copy of it too, and says nothing about it. It changes when PostgreSQL restarts. */
export async function identifyDatabase(sql: Sql): Promise<string> {
  const { rows } = await sql.query<{ id: string }>(
    `select left(encode(sha256(timestamptz_send(pg_postmaster_start_time()) || namesend(current_database())), 'hex'), 16) as id`,
  );
  return rows[0]?.id ?? "";
}

// Checks share their statements, since anybody may ask and publishes need the same connections.
const checker = perProcess(({ pool, hotPool }) =>
  createBatcher<void, string>(
    async (checks) => {
      const [id] = await Promise.all([identifyDatabase(pool), hotPool.query("select")]);
      return checks.map(() => id);
    },
    { capacity: Infinity, refusesWhenStalled: true },
  ),
);

/** Asks through both pools: one may hold dead connections while the other opens new ones. Answers as `identifyDatabase`. */
export function checkDatabase(services: Services): Promise<string> {
  return withTimeout(checker(services)());
}
