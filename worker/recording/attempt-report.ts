import { Counter, Histogram } from "prom-client";
import { publicId } from "@/lib/foundation/ids/public-id";
import { timeOfId } from "@/lib/foundation/ids/ulid";
import { metricsRegistry, SECONDS_BUCKETS } from "@/lib/runtime/metrics";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import type { DueDelivery } from "../sql/select-due";
import { nameOf, type Outcome } from "./outcome";

const meters = perProcess((services) => {
  const registers = [metricsRegistry(services)];
  const seconds = (name: string, help: string): Histogram =>
    new Histogram({ name, help, buckets: SECONDS_BUCKETS, registers });
  const attempts = new Counter({
    name: "hookwright_attempts_total",
    help: "Attempts, by what came of them.",
    labelNames: ["outcome"],
    registers,
  });
  for (const outcome of ["delivered", "retry", "dead_letter", "skipped"]) attempts.inc({ outcome }, 0);
  return {
    attempts,
    duration: seconds("hookwright_attempt_duration_seconds", "From the start of a request to the end of its answer."),
    latency: seconds("hookwright_first_attempt_delay_seconds", "From publishing to the start of the first attempt."),
  };
});

/** Counts a recorded attempt, and gives a failed one its line in the log. */
export function reportAttempt(services: Services, tenantId: string, delivery: DueDelivery, recorded: Outcome): void {
  const outcome = nameOf(recorded);
  const { attempts, duration, latency } = meters(services);
  attempts.inc({ outcome });
  if ("skipReason" in recorded) return;
  const { attempt, statusCode, error, durationMs, waitMs, startedAt } = recorded;
  duration.observe(durationMs / 1000);
  if (attempt === 1) latency.observe(Math.max(0, startedAt.getTime() - timeOfId(delivery.id).getTime()) / 1000);
  if (error === null) return;

  services.log.info(
    {
      tenantId: publicId("tenant", tenantId),
      webhookId: publicId("webhook", delivery.webhookId),
      eventId: publicId("event", delivery.eventId),
      deliveryId: publicId("delivery", delivery.id),
      eventType: delivery.type,
      attempt,
      statusCode,
      error,
      durationMs,
      outcome,
      retryInMs: waitMs,
    },
    "Attempt failed",
  );
}
