import { runTransform } from "@/lib/configuration/transforms/run-transform";
import { describeFailure } from "@/lib/foundation/sandbox/sandbox-protocol";
import { MASK } from "@/lib/wire/credentials";
import { unsent, type Attempt, type AttemptResult } from "./attempt";
import type { SendingConfig } from "./sending-config";

const WITHHELD = "The message isn't stored, since it may quote fresh fields. Preview the function to see it.";

/** The attempt with what the webhook's function makes of its event, the result of one that can't be sent, or null to skip. */
export async function withTransform(config: SendingConfig, attempt: Attempt): Promise<Attempt | AttemptResult | null> {
  const { tenantId, transform: source, toInbox } = config;
  if (source === null) return attempt;
  const { event, signal, refreshed } = attempt;
  const result = await runTransform({ tenantId, source, event, writers: config, signal });
  if ("failure" in result) {
    return unsent(config, attempt, "transform_failed", refreshed ? WITHHELD : describeFailure(result.failure));
  }
  const { output } = result;
  if (!output) return null;
  // An inbox shows what it gets, to viewers too.
  if (toInbox) for (const name of Object.keys(output.headers)) output.headers[name] = MASK;
  if (attempt.hasOddSpacing && output.contentType === "application/json")
    output.body = Buffer.from(` ${output.body.toString()}\n`);
  return { ...attempt, transformed: output };
}
