import { expect, onTestFinished, test } from "vitest";
import { upgradeDatabase } from "@/cli/upgrade-database";
import { newId } from "@/lib/foundation/ids/ulid";
import { createOlderDatabase, queryOnce } from "@/testing/database";
import { startInstallation } from "@/testing/installation";

test("the last release's tenants are found, with their volume and their keys", async () => {
  const [database, tenant] = [await createOlderDatabase(), newId()];
  const secretKey = "the key that this database was first started with";
  await queryOnce(
    database.url,
    `set search_path = hookwright;
     insert into tenant values ('${tenant}', 'acme', 'Acme Robotics', 'Acme', 'standard', '1');
     insert into webhook_event values ('${newId()}', '${tenant}', 'a', '1', 'key-1', null, null, '1', now(), now());
     insert into attempt_rollup values ('${tenant}', date_trunc('hour', now()), 'a', '', 7, 0, 7, 1)`,
  );
  await upgradeDatabase({ databaseUrl: database.url, secretKey });
  const { platform, runTask, stop } = await startInstallation({ database, workers: 0, settings: { secretKey } });
  onTestFinished(stop);
  await runTask("summarize-platform");

  const { data } = await platform.get("/platform/tenants?search=robot");
  expect(data).toMatchObject([{ slug: "acme", volume: { delivered: 7 } }]);
  expect((await platform.get("/platform/search?q=key-1")).data).toMatchObject([{ tenant: { slug: "acme" } }]);
});
