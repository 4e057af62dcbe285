import { expect, test } from "vitest";
import { queryOnce } from "@/testing/database";
import { useInstallation } from "@/testing/installation";
import { POLLING } from "@/testing/tenant";
import { vacuumOpenDeliveries } from "./vacuum-open-deliveries";

const app = useInstallation({ workers: 0 });
const OPEN = "hookwright.webhook_delivery_open";

async function vacuumsAfterTurn() {
  await vacuumOpenDeliveries(app.services);
  return (await app.sql(`select pg_stat_get_vacuum_count('${OPEN}'::regclass)::int as n`))[0].n;
}

test("the room of finished deliveries is used again, and a table with nothing new is left alone", async () => {
  await app.sql(`alter table ${OPEN} set (autovacuum_enabled = off)`);
  const sizes = [];
  for (const round of [1, 2]) {
    // A connection reports its statistics as it closes.
    await queryOnce(
      app.settings.databaseUrl,
      `insert into ${OPEN} (id, tenant_id, webhook_id, event_id, event_type, created_at)
       select id, id, id, id, 'a', now() from (select gen_random_uuid() as id from generate_series(1, 2000)) as ids;
       delete from ${OPEN}`,
    );
    await expect.poll(vacuumsAfterTurn, POLLING).toBe(round);
    sizes.push(await app.sql(`select pg_relation_size('${OPEN}')`));
  }
  expect(sizes[1]).toEqual(sizes[0]);
  expect(await vacuumsAfterTurn()).toBe(2);
});
