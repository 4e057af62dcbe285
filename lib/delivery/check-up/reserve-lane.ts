// A webhook's rate limit and concurrency are kept by whoever holds its lane. A check-up sends from outside the lane, so
// it keeps to them by having the webhook to itself: the holder leaves, and deliveries wait.
import { setTimeout as sleep } from "node:timers/promises";
import { raiseVersion } from "@/lib/configuration/change-configuration";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { statement } from "@/lib/foundation/db/statement";
import { conflict } from "@/lib/foundation/errors";
import { JOBS_SCHEMA, LANE_LEASE_SECONDS, LANE_QUEUE } from "@/lib/foundation/jobs/queues";
import type { Services } from "@/lib/runtime/services";

const POLL_MS = 100;
// After the last request's timeout, for its rate slot and for the database.
const MARGIN_SECONDS = 5;

/** It raises the tenant's version, first as every change does, so that the lane's holder reads its configuration again. */
const reserve = statement<[webhookId: string, seconds: number, tenantId: string], { until: string }>(
  "reserve-lane",
  `with raised as (
     ${raiseVersion("id = $3")} returning id
   )
   update hookwright.webhook_lane set reserved_until = now() + make_interval(secs => $2)
   from raised
   where webhook_id = $1 and (reserved_until is null or reserved_until <= now())
   returning reserved_until::text as until`,
);

const release = statement<[webhookId: string, until: string]>(
  "release-lane-reservation",
  "update hookwright.webhook_lane set reserved_until = null where webhook_id = $1 and reserved_until = $2",
);

const selectHolder = statement<[webhookId: string], { id: string }>(
  "select-lane-holder",
  `select id from ${JOBS_SCHEMA}.job
   where name = '${LANE_QUEUE}' and coalesce(singleton_key, '') = $1 and state = 'active' and policy = 'exclusive'
     and heartbeat_on > now() - interval '${LANE_LEASE_SECONDS} seconds'`,
);

const selectHandedOver = statement<[webhookId: string]>(
  "select-handed-over",
  "select from hookwright.handed_over_request where webhook_id = $1 and held_until > now() limit 1",
);

async function pollUntil<Result>(deadline: number, ask: () => Promise<Result | false | undefined>): Promise<Result> {
  while (performance.now() < deadline) {
    const result = await ask();
    if (result) return result;
    await sleep(POLL_MS);
  }
  throw conflict("webhook_busy", "The receiver still hasn't answered earlier requests. Run the check-up once it has.");
}

/** Runs `send` while nothing else is sent to the webhook. It must start no request after `deadline`, by `performance.now()`. */
export async function withLaneReserved<Result>(
  { pool, wakeLanes }: Services,
  { id: webhookId, tenantId, timeoutSeconds }: SendingConfig,
  deadline: number,
  send: () => Promise<Result>,
): Promise<Result> {
  const { until } = await pollUntil(deadline, async () => {
    const seconds = (deadline - performance.now()) / 1000 + timeoutSeconds + MARGIN_SECONDS;
    return (await reserve(pool, webhookId, seconds, tenantId))[0];
  });
  try {
    // Any later holder sees the reservation before it sends.
    const [holder] = await selectHolder(pool, webhookId);
    if (holder) await pollUntil(deadline, async () => (await selectHolder(pool, webhookId))[0]?.id !== holder.id);
    await pollUntil(deadline, async () => (await selectHandedOver(pool, webhookId)).length === 0);
    return await send();
  } finally {
    await release(pool, webhookId, until);
    await wakeLanes([webhookId]);
  }
}
