import { statement } from "@/lib/foundation/db/statement";
import type { Services } from "@/lib/runtime/services";

/**
 * A vacuum reads the indexes whole, so it waits for two new rows to each of their pages, and its cost for a row stays the
 * same under a backlog. One that would take long is left to autovacuum, as is a table that this role doesn't own.
 */
const selectIfDue = statement<[], object>(
  "select-if-vacuum-due",
  `select from pg_class, pg_indexes_size(oid) as index_bytes
   where oid = 'hookwright.webhook_delivery_open'::regclass and pg_has_role(relowner, 'usage')
     and pg_stat_get_ins_since_vacuum(oid) > 1000 + index_bytes / 4096 and index_bytes < 256 * 1024 * 1024`,
);

/** Every delivery leaves a dead row among the open ones, and autovacuum looks only once a minute. */
export async function vacuumOpenDeliveries({ pool }: Services): Promise<void> {
  if ((await selectIfDue(pool)).length === 0) return;
  // Truncating would lock out publishers.
  await pool.query("vacuum (skip_locked, truncate false, process_toast false) hookwright.webhook_delivery_open");
}
