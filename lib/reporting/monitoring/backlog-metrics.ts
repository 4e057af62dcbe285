import { Gauge, type Registry } from "prom-client";
import { statement } from "@/lib/foundation/db/statement";
import { withTimeout } from "@/lib/foundation/db/unavailable";
import { findSetupFailure } from "@/lib/foundation/mail/mail-failures";
import { metricsRegistry } from "@/lib/runtime/metrics";
import type { Services } from "@/lib/runtime/services";
import { readDeliveryHealth } from "./check-delivery";

const countBacklog = statement<[], { waiting: number; due: number }>(
  "count-backlog",
  `select count(*)::float8 as waiting, (count(*) filter (where next_attempt_at <= now()))::float8 as due
   from hookwright.webhook_delivery_open`,
);

/** The installation's gauges, which every process serves alike. Answers with the function to call before a scrape. */
export function registerBacklogMetrics(
  services: Services,
  registry: Registry = metricsRegistry(services),
): () => Promise<void> {
  const gauge = (name: string, help: string): Gauge =>
    new Gauge({ name: `hookwright_${name}`, help, registers: [registry] });
  const up = gauge("database_up", "1 if the database answered this scrape.");
  const readings = {
    waiting: gauge("backlog_deliveries", "Deliveries that aren't finished."),
    due: gauge("due_deliveries", "Unfinished deliveries whose time has come, held back or not."),
    overdueSeconds: gauge(
      "oldest_overdue_seconds",
      "The longest that a delivery which nothing holds back has been due, when a worker last looked.",
    ),
    silentSeconds: gauge("worker_silence_seconds", "Time since any worker was last seen."),
    mailFailing: gauge("mail_failing", "1 from a fault of the mail server or our set-up until an e-mail goes out."),
  };

  // A count that outlasts its scrape serves the next one too, so that they can't pile up.
  let counting: ReturnType<typeof countBacklog> | undefined;
  return async () => {
    counting ??= countBacklog(services.pool).finally(() => (counting = undefined));
    const [counts, health, mailFailing] = await Promise.all([
      withTimeout(counting).catch(() => null),
      readDeliveryHealth(services).catch(() => null),
      withTimeout(findSetupFailure(services)).then(
        (failure) => (failure ? 1 : 0),
        () => null,
      ),
    ]);
    const values = { ...counts?.[0], ...health, mailFailing };
    up.set(health ? 1 : 0);
    for (const [key, reading] of Object.entries(readings)) reading.set(values[key as keyof typeof readings] ?? NaN);
  };
}
