import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createTestDatabase, queryOnce } from "@/testing/database";
import { createInstallation } from "@/testing/running-app";

const HOOKS = "tenant,code,url,events,profile,secret\nacme,a,https://a.example/,*,github,0123456789\n";

test("a data folder's key is changed as the manual says", async () => {
  const app = await createInstallation();
  onTestFinished(app.remove);
  writeFileSync(join(app.folder, "hooks.csv"), HOOKS);
  expect(await app.cli(["import", "hooks.csv"])).toMatchObject({ code: 0 });
  const file = join(app.dataDir, "secret-key");
  const HOOKWRIGHT_OLD_SECRET_KEYS = ` ${"an older key, with a comma in it"},${readFileSync(file, "utf8")}`;
  writeFileSync(file, `${"n".repeat(32)}\n`);

  expect(await app.cli(["rekey"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("HOOKWRIGHT_OLD_SECRET_KEYS"),
  });
  expect(await app.cli(["rekey"], { HOOKWRIGHT_OLD_SECRET_KEYS })).toEqual({
    code: 0,
    stderr: expect.stringContaining("stored_url.sealed_url, pass 1: 1 row read, 1 re-encrypted\n"),
    stdout: expect.stringMatching(/^Re-encrypted 3 values\.\n.*\nThe old key can go/),
  });
  expect((await app.cli(["export"])).stdout).toContain("https://a.example/");
});

test("a damaged value holds a change of key up, until the operator gives up on it", async () => {
  const { url, drop } = await createTestDatabase();
  const app = await createInstallation({ DATABASE_URL: url, HOOKWRIGHT_SECRET_KEY: "o".repeat(32) });
  onTestFinished(() => app.remove().then(drop));
  writeFileSync(join(app.folder, "hooks.csv"), HOOKS);
  await app.cli(["import", "hooks.csv"]);
  await queryOnce(url, "update hookwright.stored_url set sealed_url = sealed_url || '!'");

  const keys = { HOOKWRIGHT_SECRET_KEY: "n".repeat(32), HOOKWRIGHT_OLD_SECRET_KEYS: "o".repeat(32) };
  expect(await app.cli(["rekey"], keys)).toEqual({
    code: 1,
    stderr: expect.stringMatching(/1 row:\s+stored_url:.*--despite-damage/s),
    stdout: "Re-encrypted 2 values.\n",
  });
  expect(await app.cli(["rekey", "--despite-damage"], keys)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("The old key can go"),
  });
  expect(await queryOnce(url, "select is_rekeying from hookwright.installation")).toEqual([{ is_rekeying: false }]);
});
