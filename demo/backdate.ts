import { newIdAt } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { DAY_MS, HOUR_MS } from "./made-up-receivers";

const DATED_COLUMNS = {
  tenant: ["created_at"],
  app_user: ["created_at"],
  tenant_member: ["created_at"],
  api_key: ["created_at"],
  event_type: ["created_at"],
  tenant_auth_config: ["created_at", "value_set_at"],
  tenant_webhook: ["created_at", "updated_at"],
  signing_secret: ["created_at"],
};

/** Moves whatever was configured within the last hour into the past, with its audit entries. */
export async function backdate({ pool, db }: Services, days: number): Promise<void> {
  const shiftMs = Math.round(days * DAY_MS);
  const since = new Date(Date.now() - HOUR_MS);
  const shift = (table: string, column: string, condition: string): Promise<unknown> =>
    pool.query(`update hookwright.${table} set ${column} = ${column} - $1 * interval '1 ms' where ${condition}`, [
      shiftMs,
      since,
    ]);

  // An overlap began when its successor was made, so it moves first, while that one still looks new.
  await shift(
    "signing_secret",
    "expires_at",
    "webhook_id in (select webhook_id from hookwright.signing_secret where created_at > $2)",
  );
  for (const [table, columns] of Object.entries(DATED_COLUMNS)) {
    for (const column of columns) await shift(table, column, `${column} > $2`);
  }
  // The log is sorted by id, which holds the time.
  for (const { id, createdAt } of await db.auditEntry.findMany({ where: { createdAt: { gt: since } } })) {
    const then = new Date(createdAt.getTime() - shiftMs);
    await db.auditEntry.update({ where: { id }, data: { id: newIdAt(then), createdAt: then } });
  }
}
