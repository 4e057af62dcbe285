import type { TenantContext } from "@/lib/accounts/access/context";
import { newTestEvent, readOwnSendingConfig } from "@/lib/delivery/sending/send-test-event";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { newId } from "@/lib/foundation/ids/ulid";
import { triesOlderSecret } from "@/lib/wire/profiles/profile";
import type { CheckReport, CheckUp } from "./check-up-schemas";
import { checksFor, isSigned } from "./checks";
import { inconclusive, judgeCheck, judgeGoodRequest, judgeTime, NOTHING_TO_VERIFY } from "./judge-answers";
import { withLaneReserved } from "./reserve-lane";
import { sendCheckRequest, type CheckRequest, type SentCheck } from "./send-check-request";

/** With any profile's own timeout, this keeps a check-up to the minute that proxies usually allow. */
const LAST_START_MS = 30_000;

interface GoodRequest extends SentCheck {
  olderSecretId?: string;
}

function validRequest(ctx: TenantContext, config: SendingConfig, olderSecretId?: string): CheckRequest {
  const older = config.secrets.find(({ id }) => id === olderSecretId);
  const secrets = (older ? [older] : config.secrets).map(({ value }) => value);
  return { event: newTestEvent(ctx), deliveryId: newId(), attempt: 1, secrets, credentials: config.credentials };
}

/** It alone tries older secrets, as a delivery would. The other checks then sign with the one that was accepted. */
async function sendGoodRequest(ctx: TenantContext, webhookId: string, hasTime: () => boolean): Promise<GoodRequest> {
  async function send(olderSecretId?: string): Promise<GoodRequest> {
    const sent = await sendCheckRequest(ctx, webhookId, (config) => validRequest(ctx, config, olderSecretId));
    return { ...sent, olderSecretId };
  }

  let good = await send();
  const { profile, secrets } = good.config;
  for (const { id } of secrets.slice(1)) {
    if (triesOlderSecret(profile, good.execution.statusCode) && hasTime()) good = await send(id);
  }
  return good;
}

async function runChecks(ctx: TenantContext, webhookId: string, hasTime: () => boolean): Promise<CheckReport[]> {
  const good = await sendGoodRequest(ctx, webhookId, hasTime);
  const checks: CheckReport[] = [judgeGoodRequest(good.execution, good.olderSecretId !== undefined)];
  if (!isSigned(good.config) && good.config.credentials.length === 0) checks.push(NOTHING_TO_VERIFY);

  for (const check of checksFor(good.config)) {
    const about = { name: check.name, title: check.title, sent: check.sent, execution: null };
    if (good.execution.error !== null) {
      checks.push({
        ...about,
        ...inconclusive("Not tried: until a good request is accepted, a refusal proves nothing."),
      });
    } else if (!hasTime()) {
      checks.push({ ...about, ...inconclusive("Not tried: the earlier answers used up the check-up's time.") });
    } else {
      const { execution, config } = await sendCheckRequest(ctx, webhookId, (current) => ({
        ...check.bend(validRequest(ctx, current, good.olderSecretId), good.probe, current),
        expectsRefusal: check.expects === "refusal",
      }));
      checks.push({ ...about, execution, ...judgeCheck(check, execution, config) });
    }
  }
  return [...checks, judgeTime(good.execution, good.config)];
}

/** Sends one request at a time, within the webhook's limits and whatever its status. None is kept in the history. */
export async function runCheckUp(ctx: TenantContext, webhookId: string): Promise<CheckUp> {
  const deadline = performance.now() + LAST_START_MS;
  const config = await readOwnSendingConfig(ctx, webhookId);
  const checks = await withLaneReserved(ctx, config, deadline, () =>
    runChecks(ctx, webhookId, () => performance.now() < deadline),
  );
  return { passed: checks.every(({ result }) => result === "passed"), checks };
}
