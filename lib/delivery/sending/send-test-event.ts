import type { TenantContext } from "@/lib/accounts/access/context";
import { lookUpEventTypeNamed } from "@/lib/configuration/event-types/find-event-types";
import { findRotation } from "@/lib/configuration/rotations/find-rotations";
import type { RotationView } from "@/lib/configuration/rotations/rotation-schemas";
import { findWebhook } from "@/lib/configuration/webhooks/find-webhook";
import { conflict, invalid } from "@/lib/foundation/errors";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import type { WireEvent } from "@/lib/wire/body";
import { withUrl } from "@/lib/wire/request";
import type { Attempt, AttemptResult } from "./attempt";
import type { ExecutionView } from "./execution-schema";
import { sendRequest } from "./send-attempt";
import { readSendingConfigs, type SendingConfig } from "./sending-config";
import { withTransform } from "./with-transform";

const TEST_TYPE = "hookwright.test";

export function newTestEvent({ tenant }: TenantContext, data = '{"test":true}'): WireEvent {
  const id = publicId("event", newId());
  return {
    id,
    type: TEST_TYPE,
    occurredAt: new Date(),
    apiVersion: tenant.apiVersion,
    data: Buffer.from(data),
  };
}

export async function newExampleEvent(ctx: TenantContext, name = TEST_TYPE): Promise<WireEvent> {
  if (name.toLowerCase() === TEST_TYPE) return newTestEvent(ctx);
  const type = await lookUpEventTypeNamed(ctx.db, ctx.tenant.id, name);
  if (!type) throw invalid({ eventType: "The catalogue has no such type." });
  return { ...newTestEvent(ctx), type: type.name, data: Buffer.from(type.example ?? "{}") };
}

/** The tenant's webhook as the sender sees it now, whatever its status. */
export async function readOwnSendingConfig(ctx: TenantContext, webhookId: string): Promise<SendingConfig> {
  await findWebhook(ctx.db, ctx.tenant.id, webhookId);
  const [config] = await readSendingConfigs(ctx, [webhookId]);
  return config as SendingConfig;
}

export function viewTestExecution({ last: execution, sent }: AttemptResult): ExecutionView {
  const { destination, requestHeaders, responseHeaders = null, responseBody = null, errorDetail = null } = execution;
  return {
    ...execution,
    requestHeaders: requestHeaders ? withUrl(destination.profile, requestHeaders, destination.url) : null,
    requestBody: sent?.body.toString() ?? null,
    responseHeaders,
    responseBody,
    errorDetail,
    refreshedMembers: null,
  };
}

/**
 * A test is transformed, since its receiver expects nothing else. No filter applies, and no fresh fields are fetched. No older
 * secret is tried: that would hide a receiver which doesn't have the new one yet.
 */
export async function sendTestAttempt(
  ctx: TenantContext,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: () => Promise<SendingConfig>,
): Promise<AttemptResult> {
  if (config.transform === null) return sendRequest(ctx.egress, config, attempt, readAgain);
  const prepared = await withTransform(config, attempt);
  if (!prepared) {
    throw conflict(
      "test_event_skipped",
      `The webhook's transformation returns null for ${attempt.event.type}, so there is nothing to send.`,
    );
  }
  if ("last" in prepared) return prepared;
  const current = await readAgain();
  const isUnchanged = current.transform === config.transform && current.url === config.url;
  return isUnchanged
    ? sendRequest(ctx.egress, current, prepared, readAgain)
    : sendTestAttempt(ctx, current, attempt, readAgain);
}

/** One request, signed and guarded as any other. Nothing is stored, so it can't touch dead letters, breaker or status. */
export async function sendTestEvent(ctx: TenantContext, webhookId: string, eventType?: string): Promise<ExecutionView> {
  const config = await readOwnSendingConfig(ctx, webhookId);
  const event = await newExampleEvent(ctx, eventType);
  const attempt = { deliveryId: newId(), attempt: 1, event };
  return viewTestExecution(await sendTestAttempt(ctx, config, attempt, () => readOwnSendingConfig(ctx, webhookId)));
}

export async function testRotation(ctx: TenantContext, rotationId: string, webhookId: string): Promise<RotationView> {
  const { webhooks } = await findRotation(ctx.db, ctx, rotationId);
  if (!webhooks.some(({ id }) => id === webhookId)) throw invalid({ webhookId: "This webhook isn't in the rotation." });
  const { startedAt, statusCode, error } = await sendTestEvent(ctx, webhookId);
  await ctx.db.rotationWebhook.updateMany({
    where: { rotationId, webhookId },
    data: { testedAt: startedAt, testStatusCode: statusCode, testError: error },
  });
  return findRotation(ctx.db, ctx, rotationId);
}
