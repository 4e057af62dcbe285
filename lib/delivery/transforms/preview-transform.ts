import type { TenantContext } from "@/lib/accounts/access/context";
import { findProfile } from "@/lib/configuration/profile-store/find-profiles";
import type { HeaderWriters } from "@/lib/configuration/transforms/read-output";
import { eventAsJson, runTransform } from "@/lib/configuration/transforms/run-transform";
import { newExampleEvent, readOwnSendingConfig } from "@/lib/delivery/sending/send-test-event";
import { AppError, conflict, invalid, notFound } from "@/lib/foundation/errors";
import { publicId } from "@/lib/foundation/ids/public-id";
import type { WireEvent } from "@/lib/wire/body";
import { MAX_SHOWN_EVENT_BYTES, type PreviewTransformInput, type TransformPreview } from "./transform-schemas";

/** Each waits for the sandbox with an event in memory. */
const MAX_PREVIEWS_AT_ONCE = 8;

const underWay = new Map<string, number>();

async function findEvent(ctx: TenantContext, { eventId, eventType }: PreviewTransformInput): Promise<WireEvent> {
  if (!eventId) return newExampleEvent(ctx, eventType);
  if (eventType) throw invalid({ eventType: "Give an event or a type, not both." });
  const event = await ctx.db.event.findFirst({ where: { id: eventId, tenantId: ctx.tenant.id } });
  if (!event) throw notFound("event");
  if (event.erasedAt) throw conflict("data_erased", "This event's data was erased. Choose another event.");
  return { ...event, id: publicId("event", eventId), data: Buffer.from(event.data) };
}

async function findWriters(ctx: TenantContext, input: PreviewTransformInput): Promise<HeaderWriters> {
  const webhook = input.webhookId ? await readOwnSendingConfig(ctx, input.webhookId) : undefined;
  const profile = await findProfile(ctx.db, input.profile ?? webhook?.profile.name ?? ctx.tenant.defaultProfile);
  if (!profile) throw invalid({ profile: "No profile has this name." });
  return { brand: ctx.tenant.brand, headers: {}, credentials: [], ...webhook, profile };
}

async function preview(ctx: TenantContext, input: PreviewTransformInput): Promise<TransformPreview> {
  const writers = await findWriters(ctx, input);
  const event = await findEvent(ctx, input);
  const result = await runTransform({
    tenantId: ctx.tenant.id,
    source: input.transform,
    event,
    writers,
    keepsLogs: true,
  });
  const output = "output" in result ? result.output : null;
  return {
    event: event.data.length <= MAX_SHOWN_EVENT_BYTES ? eventAsJson(event) : null,
    output: output && { ...output, body: output.body.toString() },
    error: "failure" in result ? result.failure : null,
    logs: result.logs,
  };
}

/** Runs a function as a delivery would, but for fresh fields. Nothing is sent or stored. */
export async function previewTransform(ctx: TenantContext, input: PreviewTransformInput): Promise<TransformPreview> {
  const { id } = ctx.tenant;
  const others = underWay.get(id) ?? 0;
  if (others >= MAX_PREVIEWS_AT_ONCE) {
    throw new AppError("rate_limited", `At most ${MAX_PREVIEWS_AT_ONCE} previews can run at once.`, {
      retryAfterSeconds: 1,
    });
  }
  underWay.set(id, others + 1);
  try {
    return await preview(ctx, input);
  } finally {
    const left = (underWay.get(id) as number) - 1;
    if (left > 0) underWay.set(id, left);
    else underWay.delete(id);
  }
}
