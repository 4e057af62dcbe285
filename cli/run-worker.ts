import { startWorker } from "@/worker/start-worker";
import { onceReachable, openCheckedServices } from "./open-services";
import { runRole, type RoleOptions } from "./run-role";
import { serveMetrics } from "./serve-metrics";
import { untilStopped } from "./stop-signal";

export function runWorker({ supervised = false }: RoleOptions): Promise<void> {
  return runRole("worker", supervised, async ({ settings, stop, ready }) => {
    const open = () => openCheckedServices(settings, "worker", supervised, stop);
    const services = await onceReachable(settings, "worker", stop, open);
    if (!services) return;
    let stopMetrics;
    try {
      // Under `start`, web has the port itself.
      stopMetrics = await serveMetrics(services, stop, supervised ? 1 : 0);
      const worker = await onceReachable(settings, "worker", stop, () => startWorker(services));
      if (!worker) return;
      await ready("The worker is running.");
      await untilStopped(AbortSignal.any([stop, services.leftBehind]));
      await worker.stop();
      services.leftBehind.throwIfAborted();
    } finally {
      await stopMetrics?.();
      await services.close();
    }
  });
}
