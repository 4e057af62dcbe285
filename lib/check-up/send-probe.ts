import type { ExecutionView } from "@/lib/deliveries/delivery-schemas";
import type { Egress } from "@/lib/egress/egress";
import { sendAttempt, type Attempt } from "@/lib/sending/send-attempt";
import { viewTestExecution } from "@/lib/sending/send-test-event";
import type { SendingConfig } from "@/lib/sending/sending-config";
import { headerName, PROFILES } from "@/lib/wire/profiles";

const LONGEST_WAIT_SECONDS = 20;

/** A test request, with the secrets to sign it. */
export interface Probe extends Attempt {
  secrets: string[];
}

export function nonceHeader({ profile, brand }: SendingConfig): string | undefined {
  const header = PROFILES[profile].headers.find(({ value }) => value === "nonce");
  return header && headerName(header, brand);
}

/** One request, guarded and masked as a delivery's is. Whatever the answer, no other follows it. */
export async function sendProbe(egress: Egress, config: SendingConfig, probe: Probe): Promise<ExecutionView> {
  const secrets = probe.secrets.map((value) => ({ id: "", value }));
  const timeoutSeconds = Math.min(config.timeoutSeconds, LONGEST_WAIT_SECONDS);
  const { last } = await sendAttempt(egress, { ...config, secrets, timeoutSeconds }, probe, () =>
    Promise.resolve(null),
  );
  return viewTestExecution(last, config.profile, probe.event);
}
