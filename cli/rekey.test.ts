import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createInstallation } from "@/testing/running-app";

test("a data folder's key is changed as the manual says", async () => {
  const app = await createInstallation();
  onTestFinished(app.remove);
  writeFileSync(
    join(app.folder, "hooks.csv"),
    "tenant,code,url,events,profile,secret\nacme,a,https://a.example/,*,github,0123456789\n",
  );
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
