import { setFlagsFromString } from "node:v8";
import { startWorker } from "@/worker/start-worker";
import { onceReachable, openCheckedServices } from "./open-services";
import { runRole } from "./run-role";
import { serveMetrics } from "./serve-metrics";
import { untilStopped } from "./stop-signal";

export function runWorker({ supervised = false }: { supervised?: boolean }): Promise<void> {
  // Under load V8 would give short-lived objects up to 200 MB, which buys a worker no speed.
  setFlagsFromString("--semi-space-growth-factor=1");
  // Little survives a scavenge, and on full cores waiting for helper threads takes longer than doing without them.
  setFlagsFromString("--no-parallel-scavenge");
  return runRole("worker", supervised, async ({ settings, stop, ready }) => {
    const open = () => openCheckedServices(settings, "worker", supervised);
    const services = await onceReachable(settings, "worker", stop, open);
    if (!services) return;
    let stopMetrics;
    try {
      // Under `start`, web has the port itself.
      stopMetrics = await serveMetrics(services, supervised ? 1 : 0);
      const worker = await onceReachable(settings, "worker", stop, () => startWorker(services));
      if (!worker) return;
      await ready("The worker is running.");
      await untilStopped(stop);
      await worker.stop();
    } finally {
      await stopMetrics?.();
      await services.close();
    }
  });
}
