import { performance } from "node:perf_hooks";
import { Counter, Registry } from "prom-client";
import { perProcess } from "./per-process";

/** No metric is labelled by tenant or webhook: their number is unbounded, and the port has no sign-in. */
export const metricsRegistry = perProcess(() => new Registry());

export const SECONDS_BUCKETS = [0.005, 0.025, 0.1, 0.5, 2, 10, 60, 300];

/** CPU time hides a full process on shared cores, where it also spends time waiting for one. */
export function registerBusyTime(registry: Registry): void {
  new Counter({
    name: "hookwright_busy_seconds_total",
    help: "Time in which this process had work to do.",
    registers: [registry],
    collect() {
      this.reset();
      this.inc(performance.eventLoopUtilization().active / 1000);
    },
  });
}
