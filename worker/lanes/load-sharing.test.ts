import { once } from "node:events";
import { performance } from "node:perf_hooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING } from "@/testing/tenant";
import { LoadSharing } from "./load-sharing";

const app = useInstallation({ workers: 0 });
const LANES = [true, false, true, true, false, true, true].map((isWorthOffering, id) => ({ id, isWorthOffering }));

async function measuredAt(utilization) {
  const reading = vi.spyOn(performance, "eventLoopUtilization").mockReturnValue({ idle: 0, active: 0, utilization });
  onTestFinished(() => reading.mockRestore());
  const sharing = new LoadSharing(app.services.pool);
  await sharing.measure();
  return sharing;
}

test("a busy worker offers half of its busy lanes, once", async () => {
  const sharing = await measuredAt(0.9);
  expect(sharing.toOffer(LANES).map(({ id }) => id)).toEqual([2, 5]);
  expect(sharing.toOffer(LANES)).toEqual([]);
});

test("a single busy lane stays where it is, and so does any lane of a worker that keeps up", async () => {
  expect((await measuredAt(0.9)).toOffer(LANES.slice(0, 2))).toEqual([]);
  expect((await measuredAt(0.6)).toOffer(LANES)).toEqual([]);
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

test("offered lanes are released, but one with a request that hangs goes on sending", async () => {
  const reading = vi.spyOn(performance, "eventLoopUtilization").mockReturnValue({ idle: 0, active: 1, utilization: 1 });
  onTestFinished(() => reading.mockRestore());
  const worker = await app.addWorker();
  onTestFinished(worker.stop);
  const held = [];
  const answerBut = (hangs) => (request, response) =>
    hangs(request) ? held.push(response) : setTimeout(() => response.end(), 20);
  const fields = { profile: "partner", maxConcurrency: 2, timeoutSeconds: 60 };
  const numbered = { events: Array.from({ length: 500 }, (_, data) => ({ type: "job.done", data })) };
  const jobIds = async () =>
    (await app.sql("select id from hookwright_jobs.job where name = 'lane'")).map(({ id }) => id);
  const nagging = setInterval(() => void app.sql("notify hookwright_wake, 'idle'"), 100);
  onTestFinished(() => clearInterval(nagging));

  const quick = await newTenant(app);
  await Promise.all(
    [1, 2].map(() =>
      quick.addWebhook(
        fields,
        answerBut(() => false),
      ),
    ),
  );
  await quick.api.post("/events/batch", numbered);
  await expect.poll(jobIds, POLLING).toHaveLength(2);
  const first = await jobIds();
  await expect.poll(async () => (await jobIds()).some((id) => !first.includes(id)), POLLING).toBe(true);

  const stuck = await newTenant(app);
  const hangsOnFirst = answerBut(({ body }) => String(body) === "0");
  const hooks = await Promise.all([1, 2, 3, 4].map(() => stuck.addWebhook(fields, hangsOnFirst)));
  await stuck.api.post("/events/batch", numbered);
  for (const { receiver } of hooks) expect(await receiver.waitFor(500, 40_000)).toHaveLength(500);
  for (const response of held) response.end();
});
