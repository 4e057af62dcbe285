import { once } from "node:events";
import { performance } from "node:perf_hooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING } from "@/testing/tenant";
import { LoadSharing } from "./load-sharing";

const app = useInstallation({ workers: 0 });
const LANES = ["ready", "idle", "full", "reading", "idle", "waiting", "ready"].map((state, id) => ({ id, state }));

async function measuredAt(utilization) {
  const reading = vi.spyOn(performance, "eventLoopUtilization").mockReturnValue({ idle: 0, active: 0, utilization });
  onTestFinished(() => reading.mockRestore());
  const sharing = new LoadSharing(app.services.pool);
  await sharing.measure();
  return sharing;
}

test("a busy worker hands over half of its busy lanes, once", async () => {
  const sharing = await measuredAt(0.9);
  expect(sharing.toHandOver(LANES).map(({ id }) => id)).toEqual([2, 5]);
  expect(sharing.toHandOver(LANES)).toEqual([]);
});

test("a single busy lane stays where it is, and so does any lane of a worker that keeps up", async () => {
  expect((await measuredAt(0.9)).toHandOver(LANES.slice(0, 2))).toEqual([]);
  expect((await measuredAt(0.6)).toHandOver(LANES)).toEqual([]);
});

test("only an idle worker tells the others", async () => {
  const listener = await app.services.pool.connect();
  onTestFinished(() => listener.release(true));
  const answered = [];
  listener.on("notification", ({ payload }) => answered.push(payload));
  await listener.query("listen hookwright_wake");

  for (const utilization of [0.9, 0.6, 0.1]) await measuredAt(utilization);
  await app.sql("notify hookwright_wake, 'end'");
  while (!answered.includes("end")) await once(listener, "notification");
  expect(answered).toEqual(["idle", "end"]);
});

test("a lane goes to another worker with a request that hangs, and nothing is sent twice", async () => {
  const reading = vi.spyOn(performance, "eventLoopUtilization").mockReturnValue({ idle: 0, active: 1, utilization: 1 });
  onTestFinished(() => reading.mockRestore());
  onTestFinished((await app.addWorker()).stop);
  const tenant = await newTenant(app);
  const held = [];
  const hooks = await Promise.all(
    [1, 2].map(() => tenant.addWebhook({ timeoutSeconds: 60 }, (_, response) => held.push(response))),
  );
  await tenant.publish();
  await expect.poll(() => held, POLLING).toHaveLength(2);
  onTestFinished((await app.addWorker()).stop);

  const nagging = setInterval(() => void app.sql("notify hookwright_wake, 'idle'"), 100);
  onTestFinished(() => clearInterval(nagging));
  await expect.poll(() => app.sql("select from hookwright.handed_over_request"), POLLING).not.toEqual([]);
  for (const { receiver } of hooks) receiver.answerWith(200);
  await tenant.publish();
  await expect.poll(() => tenant.api.get("/stats"), POLLING).toMatchObject({ totals: { delivered: 2 } });
  for (const response of held) response.end();
  await expect.poll(() => tenant.api.get("/stats"), POLLING).toMatchObject({ totals: { delivered: 4 } });
  expect(hooks.map(({ receiver }) => receiver.requests.length)).toEqual([2, 2]);
});
