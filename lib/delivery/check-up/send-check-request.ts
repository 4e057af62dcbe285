import { setTimeout as sleep } from "node:timers/promises";
import type { TenantContext } from "@/lib/accounts/access/context";
import type { ExecutionView } from "@/lib/delivery/sending/execution-schema";
import type { Attempt } from "@/lib/delivery/sending/attempt";
import { readOwnSendingConfig, sendTestAttempt, viewTestExecution } from "@/lib/delivery/sending/send-test-event";
import { tlsOf, type SendingConfig } from "@/lib/delivery/sending/sending-config";
import type { Credential } from "@/lib/wire/credentials";

/** A test request, with the secrets to sign it and the credentials to add. */
export interface CheckRequest extends Attempt {
  secrets: string[];
  credentials: Credential[];
}

export interface SentCheck {
  config: SendingConfig;
  /** With the nonce that it had. */
  probe: CheckRequest;
  execution: ExecutionView;
}

function configFor(config: SendingConfig, { secrets, credentials }: CheckRequest): SendingConfig {
  return {
    ...config,
    secrets: secrets.map((value) => ({ id: "", value })),
    credentials,
    tls: tlsOf(config, credentials),
  };
}

/**
 * One request, guarded and masked as a delivery's is. It resolves once the rate limit allows the next. The configuration is
 * read anew, so that nothing is signed with a secret that was revoked meanwhile.
 */
export async function sendCheckRequest(
  ctx: TenantContext,
  webhookId: string,
  probeFor: (config: SendingConfig) => CheckRequest,
): Promise<SentCheck> {
  const config = await readOwnSendingConfig(ctx, webhookId);
  const probe = probeFor(config);
  const result = await sendTestAttempt(ctx, configFor(config, probe), probe, async () => {
    const current = await readOwnSendingConfig(ctx, webhookId);
    return configFor(current, probeFor(current));
  });
  if (config.rateLimitPerSecond !== null) await sleep(Math.ceil(1000 / config.rateLimitPerSecond));
  return { config, probe: { ...probe, nonce: result.sent?.nonce }, execution: viewTestExecution(result) };
}
