import { setTimeout as sleep } from "node:timers/promises";
import { setInboxAnswer } from "@/lib/configuration/inbox/receive-in-inbox";
import { createWebhook } from "@/lib/configuration/webhooks/create-webhook";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { publishEvent } from "@/lib/publishing/events/publish-events";
import type { DemoTenant } from "./configure-tenant";
import { tagsOf } from "./scenario";

export const TRAFFIC_MINUTES = 20;
const PAUSE_MS = 10_000;
const FIRST_SERIAL = 50_000;

export async function addInboxes({ ctx, scenario: { liveTypes } }: DemoTenant): Promise<void> {
  if (!liveTypes) return;
  await createWebhook(ctx, { inbox: true, code: "sandbox", description: "Accepts everything", events: liveTypes });
  const staging = await createWebhook(ctx, {
    inbox: true,
    code: "staging",
    description: "Answers 503 until you change that on its inbox tab",
    events: [liveTypes[0]],
    retryPolicy: "CUSTOM",
    retryDelays: [5, 20],
  });
  await setInboxAnswer(ctx, staging.id, 503);
}

/** Publishes one event in each tenant that has live types, round after round, until the time is up or `stop` aborts. */
export async function publishLiveTraffic(tenants: DemoTenant[], stop: AbortSignal): Promise<void> {
  for (let round = 0; round < (TRAFFIC_MINUTES * 60_000) / PAUSE_MS && !stop.aborted; round++) {
    for (const { ctx, scenario } of tenants) {
      const { liveTypes } = scenario;
      if (!liveTypes) continue;
      const type = scenario.eventTypes.find(({ name }) => name === liveTypes[round % liveTypes.length]);
      if (!type) throw new Error(`A live type of ${ctx.tenant.slug} isn't among its event types.`);
      const members = type.data(FIRST_SERIAL + round);
      const data = new RawJson(Buffer.from(JSON.stringify(members)));
      await publishEvent(ctx, {
        type: type.name,
        data,
        idempotencyKey: `${type.name}:${FIRST_SERIAL + round}`,
        tags: tagsOf(members),
      });
    }
    // It rejects only when stopped, which the loop sees for itself.
    await sleep(PAUSE_MS, undefined, { signal: stop }).catch(() => {});
  }
}
