import cluster from "node:cluster";
import { AggregatorRegistry, collectDefaultMetrics, Registry } from "prom-client";
import { registerBacklogMetrics } from "@/lib/reporting/monitoring/backlog-metrics";
import { metricsRegistry, registerBusyTime } from "@/lib/runtime/metrics";
import type { Services } from "@/lib/runtime/services";
import { answer, ask, type Reading } from "./metrics-exchange";
import { listen } from "./web/http-server";

/** Serves Prometheus metrics on every path, if there is a port for them. Answers with the function that stops it. */
export async function serveMetrics(
  services: Services,
  stop: AbortSignal,
  portOffset = 0,
): Promise<() => Promise<void>> {
  const { host, metricsPort } = services.settings;
  if (metricsPort === null) return () => Promise.resolve();

  const own = metricsRegistry(services);
  collectDefaultMetrics({ register: own });
  // promtool refuses a gauge whose name ends in _total. Each is only the sum of another.
  for (const kind of ["handles", "requests", "resources"]) own.removeSingleMetric(`nodejs_active_${kind}_total`);
  registerBusyTime(own);
  const installation = new Registry();
  const readBacklog = registerBacklogMetrics(services, installation);
  const supervisor = cluster.worker;
  if (supervisor) answer(supervisor, "reading", () => own.getMetricsAsJSON());

  async function scrape(): Promise<string> {
    const [readings] = await Promise.all([supervisor && ask(supervisor, "readings"), readBacklog()]);
    return Registry.merge([installation, readings?.length ? byProcess(readings) : own]).metrics();
  }

  // Scrapes that overlap share one reading, so that they can't take the connections that deliveries need.
  let scraping: Promise<string> | undefined;
  const http = await listen(host, metricsPort + portOffset, stop, "HOOKWRIGHT_METRICS_PORT");
  http.serve((_request, response) => {
    scraping ??= scrape().finally(() => (scraping = undefined));
    void scraping.then((text) => response.writeHead(200, { "Content-Type": own.contentType }).end(text));
  });
  return () => http.close();
}

/** Side by side, not summed: a sum falls when one process is replaced, and Prometheus reads that as a burst. */
function byProcess(readings: (Reading | null)[]): Registry {
  return AggregatorRegistry.aggregate(
    readings.map((reading, index) =>
      (reading ?? []).map((metric) => ({
        ...metric,
        aggregator: "first",
        values: metric.values.map((value) => ({ ...value, labels: { ...value.labels, process: index + 1 } })),
      })),
    ),
  );
}
