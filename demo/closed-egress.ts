import { setTimeout as sleep } from "node:timers/promises";
import { AccessTokens } from "@/lib/egress/access-tokens";
import type { Egress, Exchange, Post } from "@/lib/egress/egress";
import { answerOf } from "./made-up-receivers";
import type { DemoWebhook } from "./scenario";

const RESERVED_NAME = /(^|\.)(example\.(com|net|org)|test)$/;
const MADE_UP_GRANT = Buffer.from('{"access_token":"made-up-token"}');
const REAL_HOST = "The demo sends nothing to real hosts. Choose a test inbox, or a made-up URL at example.com.";

/**
 * Takes the place of the one way out. Only a request to a test inbox is really sent. Any other is answered here, with
 * no name looked up and no socket opened, so nothing that is clicked or configured in the demo can reach a host.
 */
export function closeEgress(real: Egress, webhooks: DemoWebhook[]): Egress {
  const receivers = new Map(webhooks.map(({ settings, receiver }) => [new URL(settings.url).hostname, receiver]));
  async function post(message: Post): Promise<Exchange> {
    if (message.toInbox) return real.post(message);
    const exchange = answerOf(receivers.get(new URL(message.url).hostname) ?? { latencyMs: 100 }, 0);
    await sleep(exchange.durationMs, undefined, { signal: message.signal });
    return exchange;
  }
  const tokens = new AccessTokens(async (message) => ({
    ...(await post(message)),
    statusCode: 200,
    body: MADE_UP_GRANT,
  }));
  return {
    destinationProblem: (url) => Promise.resolve(RESERVED_NAME.test(new URL(url).hostname) ? null : REAL_HOST),
    post,
    tokens,
    close() {
      tokens.close();
      real.close();
    },
  };
}
