import { expect, onTestFinished, test, vi } from "vitest";
import { liveProcesses } from "@/lib/foundation/processes/registry";
import { useInstallation } from "@/testing/installation";
import { POLLING } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });

test("a process reports its clock, and after a silence notices a schema that it can't run on", async () => {
  const realNow = Date.now;
  let aheadMs = 60_000;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => realNow() + aheadMs);
  onTestFinished(() => clock.mockRestore());
  const offset = async () => (await liveProcesses(app.services.pool))[0].clockOffsetMs;
  await expect.poll(offset, POLLING).toBeGreaterThan(50_000);
  expect(await offset()).toBeLessThan(60_002);

  await app.sql("insert into hookwright.schema_migration (name, run_on) values ('9999_later', now())");
  aheadMs += 60_000;
  await expect.poll(() => app.services.leftBehind.reason?.message, POLLING).toMatch(/can't run on \(9999_later\)/);
});
