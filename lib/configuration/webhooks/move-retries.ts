// What an edit of a webhook does to the retries that are waiting.
import type { Transaction } from "@/lib/foundation/db/prisma";
import { retryJitter, retryWaits, type RetrySettings } from "@/lib/wire/retry-policies";

export async function makeRetriesDue(tx: Transaction, webhookIds: string[]): Promise<void> {
  await tx.$executeRaw`
    update hookwright.webhook_delivery_open set next_attempt_at = now()
    where webhook_id = any(${webhookIds}::uuid[]) and next_attempt_at > now()`;
}

/** Otherwise the whole line would wait out a delay that the old URL earned. */
export async function retryFrontOfLine(tx: Transaction, webhookId: string): Promise<void> {
  await tx.$executeRaw`
    update hookwright.webhook_delivery_open set next_attempt_at = now()
    where next_attempt_at > now() and id = (
      select id from hookwright.webhook_delivery_open
      where webhook_id = ${webhookId}::uuid and finished_at is null order by position limit 1)`;
}

/**
 * Gives each the time that the policy would have given it. One that has outlived the policy gets a last try after its
 * last wait, and none is brought forward past what its receiver asked for with `Retry-After`.
 */
export async function rescheduleRetries(tx: Transaction, webhookId: string, settings: RetrySettings): Promise<void> {
  const waits = retryWaits(settings);
  const [least, greatest] = retryJitter(settings.retryPolicy);
  await tx.$executeRaw`
    update hookwright.webhook_delivery_open d set next_attempt_at = (
      select greatest(
        now(),
        answered_at + interval '1 second' * (${least}::float8 + ${greatest - least}::float8 * random())
          * (${waits}::int[])[least(d.attempts - d.attempts_before_replay, ${waits.length}::int)],
        (select least(d.next_attempt_at, answered_at + interval '1 second' * asked::float8)
         from hookwright.webhook_execution e, substring(e.response_headers from '"retry-after":"([0-9]{1,9}(?:[.][0-9]+)?)') as asked
         where e.delivery_id = d.id and e.attempt = d.attempts and asked is not null
         limit 1))
      from (select d.last_attempt_at + d.last_duration_ms * interval '1 millisecond' as answered_at) as last)
    where webhook_id = ${webhookId}::uuid and next_attempt_at > now() and attempts > attempts_before_replay`;
}
