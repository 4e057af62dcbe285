import { performance } from "node:perf_hooks";
import { Counter, type Registry } from "prom-client";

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
