import { setTimeout as sleep } from "node:timers/promises";
import type { ExecutionView } from "@/lib/delivery/sending/execution-schema";
import { sendAttempt, type Attempt } from "@/lib/delivery/sending/send-attempt";
import { viewTestExecution } from "@/lib/delivery/sending/send-test-event";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import type { Egress } from "@/lib/egress/egress";
import type { Credential } from "@/lib/wire/credentials";

/** A test request, with the secrets to sign it and the credentials to add. */
export interface CheckRequest extends Attempt {
  secrets: string[];
  credentials: Credential[];
}

/** One request, guarded and masked as a delivery's is. It resolves once the rate limit allows the next. */
export async function sendCheckRequest(
  egress: Egress,
  config: SendingConfig,
  probe: CheckRequest,
): Promise<{ execution: ExecutionView; nonce: string | undefined }> {
  const secrets = probe.secrets.map((value) => ({ id: "", value }));
  const result = await sendAttempt(egress, { ...config, secrets, credentials: probe.credentials }, probe, () =>
    Promise.resolve(null),
  );
  if (config.rateLimitPerSecond !== null) await sleep(Math.ceil(1000 / config.rateLimitPerSecond));
  return { execution: viewTestExecution(result), nonce: result.sent?.nonce };
}
