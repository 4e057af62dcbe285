import { once } from "node:events";
import { performance } from "node:perf_hooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { useInstallation } from "@/testing/installation";
import { LoadSharing } from "./load-sharing";

const app = useInstallation({ workers: 0 });
const LANES = [true, false, true, true, false, true, true].map((isBusy, id) => ({ id, isBusy }));

async function measuredAt(utilization) {
  const reading = vi.spyOn(performance, "eventLoopUtilization").mockReturnValue({ idle: 0, active: 0, utilization });
  onTestFinished(() => reading.mockRestore());
  const sharing = new LoadSharing(app.services.pool);
  await sharing.measure();
  return sharing;
}

test("a busy worker gives up half of its busy lanes, once", async () => {
  const sharing = await measuredAt(0.9);
  expect(sharing.toGiveUp(LANES).map(({ id }) => id)).toEqual([2, 5]);
  expect(sharing.toGiveUp(LANES)).toEqual([]);
});

test("a single busy lane stays where it is, and so does any lane of a worker that keeps up", async () => {
  expect((await measuredAt(0.9)).toGiveUp(LANES.slice(0, 2))).toEqual([]);
  expect((await measuredAt(0.6)).toGiveUp(LANES)).toEqual([]);
});

test("only an idle worker tells the others", async () => {
  const listener = await app.services.pool.connect();
  onTestFinished(() => listener.release(true));
  const heard = [];
  listener.on("notification", ({ payload }) => heard.push(payload));
  await listener.query("listen hookwright_wake");

  for (const utilization of [0.9, 0.6, 0.1]) await measuredAt(utilization);
  await app.sql("notify hookwright_wake, 'end'");
  while (!heard.includes("end")) await once(listener, "notification");
  expect(heard).toEqual(["idle", "end"]);
});
