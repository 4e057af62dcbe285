import type { Services } from "@/lib/runtime/services";
import { SCHEDULED_TASKS } from "./scheduled-tasks";

/** Takes this worker's turns at the schedules. Answers with the function that stops it. */
export async function runSchedules(services: Services): Promise<() => Promise<void>> {
  const { boss, log } = services;
  const stopping = new AbortController();
  for (const [name, task] of Object.entries(SCHEDULED_TASKS)) {
    await boss.work(name, { pollingIntervalSeconds: 0.5, notifyPollingIntervalSeconds: 1 }, async (jobs) => {
      const signal = AbortSignal.any([stopping.signal, ...jobs.map((job) => job.signal)]);
      await task(services, signal).catch((err: unknown) =>
        log.warn({ err, schedule: name }, "A scheduled task failed"),
      );
    });
  }
  return async () => {
    stopping.abort();
    await Promise.all(Object.keys(SCHEDULED_TASKS).map((name) => boss.offWork(name)));
  };
}
