import { setTimeout as sleep } from "node:timers/promises";
import type { Egress } from "@/lib/egress/egress";
import { answerOf } from "./made-up-receivers";
import type { DemoWebhook } from "./scenario";

const RESERVED_NAME = /(^|\.)(example\.(com|net|org)|test)$/;
const REAL_HOST = "The demo sends nothing to real hosts. Choose a test inbox, or a made-up URL at example.com.";

/**
 * Takes the place of the one way out. Only a request to a test inbox is really sent. Any other is answered here, with
 * no name looked up and no socket opened, so nothing that is clicked or configured in the demo can reach a host.
 */
export function closeEgress(real: Egress, webhooks: DemoWebhook[]): Egress {
  const receivers = new Map(webhooks.map(({ settings, receiver }) => [new URL(settings.url).hostname, receiver]));
  return {
    destinationProblem: (url) => Promise.resolve(RESERVED_NAME.test(new URL(url).hostname) ? null : REAL_HOST),
    async post(post) {
      if (post.toInbox) return real.post(post);
      const exchange = answerOf(receivers.get(new URL(post.url).hostname) ?? { latencyMs: 100 }, 0);
      await sleep(exchange.durationMs, undefined, { signal: post.signal });
      return exchange;
    },
    close: () => real.close(),
  };
}
