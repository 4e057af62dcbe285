import { Gauge } from "prom-client";
import { withinPatience } from "@/lib/db/patience";
import { statement } from "@/lib/db/statement";
import { readDeliveryHealth } from "@/lib/health/check-delivery";
import type { Services } from "@/lib/runtime/services";
import { metricsRegistry } from "./registry";

const countBacklog = statement<{ waiting: number; due: number }>(
  "count-backlog",
  `select count(*)::float8 as waiting, (count(*) filter (where next_attempt_at <= now()))::float8 as due
   from hookwright.webhook_delivery
   where next_attempt_at is not null`,
);

/** The installation's gauges, which every process serves alike. Answers with the function to call before a scrape. */
export function registerBacklogMetrics(services: Services): () => Promise<void> {
  const gauge = (name: string, help: string): Gauge =>
    new Gauge({ name: `hookwright_${name}`, help, registers: [metricsRegistry(services)] });
  const up = gauge("database_up", "1 if the database answered this scrape.");
  const readings = {
    waiting: gauge("backlog_deliveries", "Deliveries that aren't finished."),
    due: gauge("due_deliveries", "Unfinished deliveries whose time has come, held back or not."),
    overdueSeconds: gauge(
      "oldest_overdue_seconds",
      "The longest that a delivery which nothing holds back has been due, when a worker last looked.",
    ),
    silentSeconds: gauge("worker_silence_seconds", "Time since any worker was last seen."),
  };

  // A count that outlasts its scrape serves the next one too, so that they can't pile up.
  let counting: ReturnType<typeof countBacklog> | undefined;
  return async () => {
    counting ??= countBacklog(services.pool).finally(() => (counting = undefined));
    const [counts, health] = await Promise.all([
      withinPatience(counting).catch(() => null),
      readDeliveryHealth(services).catch(() => null),
    ]);
    const values = { ...counts?.[0], ...health };
    up.set(health ? 1 : 0);
    for (const [key, reading] of Object.entries(readings)) reading.set(values[key as keyof typeof readings] ?? NaN);
  };
}
