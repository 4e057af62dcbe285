import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import type { Services } from "@/lib/runtime/services";
import { followUpPublish } from "./sql/follow-up-publish";

/** `hookwright.publish` sends a tenant's id and an event type here, with a space between, when its caller commits. */
export const PUBLISHED_CHANNEL = "hookwright_published";

/** If a notification is missed, the sweep still finds the deliveries. */
export function followUpPublishes({ pool, wakeLanes, log }: Services): (payload: string) => void {
  async function followUp(payloads: string[]): Promise<void> {
    for (const payload of new Set(payloads)) {
      const [tenantId = "", type = ""] = payload.split(" ");
      await wakeLanes(await followUpPublish(pool, tenantId, type));
    }
  }
  const enqueue = createBatcher(followUp, { capacity: 10_000 });
  return (payload) =>
    void enqueue(payload).catch((err: unknown) => log.warn({ err }, "Couldn't follow up a publish from SQL"));
}
