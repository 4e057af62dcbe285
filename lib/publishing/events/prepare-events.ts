import type { TenantContext } from "@/lib/accounts/access/context";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { refuseIfAny, type FieldProblems } from "@/lib/foundation/errors";
import { perProcess } from "@/lib/runtime/per-process";
import type { PublishInput } from "./event-schemas";
import { selectReferences } from "./sql/select-references";
import type { NewEvent } from "./store-events";

/** How an error names a field of the event at this index. */
export type FieldNamer = (index: number, field: string) => string;

const lookUp = perProcess(({ hotPool }) =>
  createBatcher(
    (events: NewEvent[]) =>
      selectReferences(hotPool, JSON.stringify(events, ["tenantId", "webhookCode", "apiKeyId", "idempotencyKey"])),
    { capacity: 1000, refusesWhenStalled: true },
  ),
);

/** Fills in the defaults, and checks the webhooks and keys that the events name. */
export async function prepareEvents(
  ctx: TenantContext,
  inputs: PublishInput[],
  fieldName: FieldNamer,
): Promise<NewEvent[]> {
  const ownKeyId = ctx.actor.kind === "tenant-key" ? ctx.actor.keyId : null;
  const problems: FieldProblems = {};

  async function prepare(input: PublishInput, index: number): Promise<NewEvent> {
    const event: NewEvent = {
      ...input,
      tenantId: ctx.tenant.id,
      data: input.data.bytes,
      apiKeyId: input.apiKeyId ?? ownKeyId,
      apiVersion: input.apiVersion ?? ctx.tenant.apiVersion,
    };
    if (!input.webhookCode && !input.apiKeyId) return event;
    const { webhookId, keyExists } = await lookUp(ctx)(event);
    if (input.webhookCode && !webhookId) problems[fieldName(index, "webhookCode")] = "No webhook has this code.";
    if (input.apiKeyId && !keyExists) problems[fieldName(index, "apiKeyId")] = "No such API key in this tenant.";
    return { ...event, onlyWebhookId: webhookId };
  }

  const events = await Promise.all(inputs.map(prepare));
  refuseIfAny(problems);
  return events;
}
