import { eraseRequestsNaming } from "@/lib/configuration/inbox/erase-inbox-requests";
import { inBatches } from "@/lib/foundation/concurrency/in-batches";
import { inTransaction, statement, type Sql } from "@/lib/foundation/db/statement";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { publicId } from "@/lib/foundation/ids/public-id";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import { DELETE_BATCHES, deleteCopies, deleteTombstone } from "./tenant-rows";

/** One tenant's turn is short, so that a huge one doesn't keep the others waiting. */
const TURN_MS = 10_000;

/** Those of any role in this database, but for autovacuum's, which has none. */
const selectOpenTransactions = statement<[], { id: string }>(
  "select-open-transactions",
  `select virtualxid as id from pg_locks l join pg_stat_activity a using (pid)
   where locktype = 'virtualxid' and granted and a.datname = current_database() and a.usesysid is not null
     and pid <> pg_backend_pid()`,
);

/** It also rules out the scan of all tenants' rows that the planner picks where one tenant has many of them. */
const tryLock = statement<[tenantId: string], object>(
  "lock-erasure",
  `select set_config('enable_seqscan', 'off', true)
   where pg_try_advisory_xact_lock(hashtextextended('hookwright:erase:' || $1, 0))`,
);

/**
 * For each tombstone that has had a whole pass, the transactions that were open before that pass and may still be. Any
 * of them may have seen the tenant alive, and commit rows of it. After a restart, those that are open then stand in.
 */
const awaitedTransactions = perProcess(() => new Map<string, string[]>());

/** Deletes all that can be seen of the tenant. False if its turn ended first, or another worker is at it. */
async function erasePass(services: Services, tenantId: string, signal: AbortSignal): Promise<boolean> {
  const { db, pool } = services;
  const platform = await db.tenant.findFirst({ where: { isPlatform: true }, select: { id: true } });
  const tag = publicId("tenant", tenantId);
  const steps = DELETE_BATCHES.map((deleteBatch) => (sql: Sql) => deleteBatch(sql, tenantId));
  // First, since they may still be sent.
  if (platform) steps.unshift((sql) => deleteCopies(sql, platform.id, tag));

  await inBatches(AbortSignal.any([signal, AbortSignal.timeout(TURN_MS)]), () =>
    inTransaction(pool, async (client) => {
      if ((await tryLock(client, tenantId)).length === 0) return false;
      while ((await steps[0]?.(client))?.length === 0) steps.shift();
      return steps.length > 0;
    }),
  );
  if (steps.length > 0) return false;
  if (platform) await eraseRequestsNaming(services, platform.id, tag);
  return true;
}

async function advance(services: Services, tenantId: string, open: string[], signal: AbortSignal): Promise<void> {
  const awaited = awaitedTransactions(services);
  const before = awaited.get(tenantId);
  const stillOpen = before?.filter((id) => open.includes(id)) ?? open;
  // Nothing new can have been committed.
  if (before?.length && stillOpen.length === before.length) return;
  if (!(await erasePass(services, tenantId, signal))) return;
  awaited.set(tenantId, stillOpen);
  // The last pass is never the first, which leaves lanes the time to go.
  if (!before || stillOpen.length > 0) return;
  await inTransaction(services.pool, async (client) => {
    if ((await tryLock(client, tenantId)).length > 0) await deleteTombstone(client, tenantId);
  });
}

/** Across tenants: erases those that were deleted. Every step can be repeated, so any worker may go on with it. */
export async function eraseTenants(services: Services, signal: AbortSignal): Promise<void> {
  const tombstones = await services.db.$queryRaw<{ id: string }[]>`
    select id::text from hookwright.tenant where status = 'ERASING'`;
  const ids = new Set(tombstones.map(({ id }) => id));
  const awaited = awaitedTransactions(services);
  for (const id of awaited.keys()) if (!ids.has(id)) awaited.delete(id);
  if (ids.size === 0) return;

  const open = (await selectOpenTransactions(services.pool)).map(({ id }) => id);
  for (const id of ids) {
    await advance(services, id, open, signal).catch((err: unknown) => {
      if (isDatabaseUnavailable(err)) throw err;
      services.log.warn({ err, tenantId: publicId("tenant", id) }, "Erasing a tenant failed, and will be tried again");
    });
  }
}
