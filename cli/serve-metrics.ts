import { collectDefaultMetrics } from "prom-client";
import { registerBacklogMetrics } from "@/lib/reporting/monitoring/backlog-metrics";
import { metricsRegistry, registerBusyTime } from "@/lib/runtime/metrics";
import type { Services } from "@/lib/runtime/services";
import { listen } from "./web/http-server";

/** Serves Prometheus metrics on every path, if there is a port for them. Answers with the function that stops it. */
export async function serveMetrics(services: Services, portOffset = 0): Promise<() => Promise<void>> {
  const { host, metricsPort } = services.settings;
  if (metricsPort === null) return () => Promise.resolve();

  const registry = metricsRegistry(services);
  collectDefaultMetrics({ register: registry });
  // promtool refuses a gauge whose name ends in _total. Each is only the sum of another.
  for (const kind of ["handles", "requests", "resources"]) registry.removeSingleMetric(`nodejs_active_${kind}_total`);
  registerBusyTime(registry);
  const readBacklog = registerBacklogMetrics(services);
  // Scrapes that overlap share one reading, so that they can't take the connections that deliveries need.
  let reading: Promise<string> | undefined;
  const http = await listen(host, metricsPort + portOffset, "HOOKWRIGHT_METRICS_PORT");
  http.serve((_request, response) => {
    reading ??= readBacklog()
      .then(() => registry.metrics())
      .finally(() => (reading = undefined));
    void reading.then((text) => response.writeHead(200, { "Content-Type": registry.contentType }).end(text));
  });
  return () => http.close();
}
