import { WORKER_SILENCE_SECONDS } from "@/lib/delivery/history/wait-reasons";
import type { Sql } from "@/lib/foundation/db/statement";
import { withTimeout } from "@/lib/foundation/db/unavailable";
import { AppError } from "@/lib/foundation/errors";
import type { Services } from "@/lib/runtime/services";

export const OVERDUE_SECONDS = 5 * 60;

interface DeliveryHealth {
  silentSeconds: number;
  overdueSeconds: number;
}

/** Reads what the workers' sweep last wrote, so that an open URL which monitors poll costs one row. */
export async function readDeliveryHealth({ pool }: { pool: Sql }): Promise<DeliveryHealth> {
  const { rows } = await withTimeout(
    pool.query<DeliveryHealth>(`
    select extract(epoch from now() - coalesce(worker_seen_at, created_at))::int as "silentSeconds",
      coalesce(extract(epoch from worker_seen_at - oldest_overdue_at)::int, 0) as "overdueSeconds"
    from hookwright.installation`),
  );
  return rows[0] as DeliveryHealth;
}

function unhealthy(code: string, message: string): AppError {
  return new AppError("unavailable", message, { code, retryAfterSeconds: 30 });
}

export async function checkDelivery(services: Services): Promise<void> {
  const { silentSeconds, overdueSeconds } = await readDeliveryHealth(services);
  if (silentSeconds > WORKER_SILENCE_SECONDS) {
    throw unhealthy(
      "no_worker",
      "No worker has been seen for over a minute. Events are stored, but none is being sent.",
    );
  }
  if (overdueSeconds > OVERDUE_SECONDS) {
    throw unhealthy("deliveries_overdue", "Some deliveries are over 5 minutes late. The workers aren't keeping up.");
  }
}
