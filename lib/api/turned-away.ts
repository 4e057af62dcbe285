import { Counter } from "prom-client";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { isOverloaded } from "@/lib/foundation/errors";
import { outageLog } from "@/lib/foundation/log";
import { metricsRegistry } from "@/lib/runtime/metrics";
import { perProcess } from "@/lib/runtime/per-process";

/** Answers with a function to give every failed request's error. It counts and logs those of overload or an outage. */
export const watchTurnedAway = perProcess((services) => {
  const requests = new Counter({
    name: "hookwright_requests_turned_away_total",
    help: "Requests that got 503 because the database was down, stalled or behind.",
    registers: [metricsRegistry(services)],
  });
  const warn = outageLog(services.log, "Requests get 503, because the database is down or behind");
  return (thrown: unknown): void => {
    if (!isOverloaded(thrown) && !isDatabaseUnavailable(thrown)) return;
    requests.inc();
    warn(thrown);
  };
});
