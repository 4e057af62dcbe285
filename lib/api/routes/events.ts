import type { IncomingHttpHeaders } from "node:http";
import { z } from "zod";
import { invalid } from "@/lib/foundation/errors";
import { publishBatchInput, publishedSchema, publishInput } from "@/lib/publishing/events/event-schemas";
import type { PublisherContext } from "@/lib/publishing/events/find-tenants";
import { publishBatch, publishEvent } from "@/lib/publishing/events/publish-events";
import type { StoredEvent } from "@/lib/publishing/events/store-events";
import { readTraceParent } from "@/lib/publishing/events/trace-parent";
import { idempotencyKeyOf } from "../idempotency";
import { Reply, route } from "../route";

function traceParentOf({ settings }: PublisherContext, headers: IncomingHttpHeaders): string | undefined {
  return settings.tracing ? readTraceParent(headers.traceparent) : undefined;
}

export const eventRoutes = [
  route({
    name: "publishEvent",
    method: "POST",
    path: "/events",
    summary: "Publish an event",
    description: "Answers once the event is committed. The header `Idempotency-Key` may stand for `idempotencyKey`.",
    access: "publish",
    checksKeyItself: true,
    tenantInBody: true,
    body: publishInput,
    keepRaw: { name: "data", depth: 1 },
    response: publishedSchema,
    status: 202,
    otherStatuses: { 200: "The first event with this idempotency key. Nothing more is sent." },
    async handle(ctx: PublisherContext, { body, headers, isRecalled }) {
      const key = idempotencyKeyOf(headers) ?? body.idempotencyKey;
      if (key !== (body.idempotencyKey ?? key))
        throw invalid({ idempotencyKey: "Differs from the Idempotency-Key header." });
      const input = { ...body, idempotencyKey: key, traceParent: traceParentOf(ctx, headers) };
      const { events, added } = await publishEvent(ctx, input, isRecalled);
      return new Reply(added.length > 0 ? 202 : 200, events[0] as StoredEvent);
    },
  }),
  route({
    name: "publishBatch",
    method: "POST",
    path: "/events/batch",
    summary: "Publish up to 1,000 events: all or none",
    description:
      "Together they may make 100,000 deliveries. With a platform key each may name its `tenant`, and the header is for those that don't. With the header `Idempotency-Key: KEY`, an event that has no key of its own gets `KEY:INDEX`.",
    access: "publish",
    tenantInBody: true,
    body: publishBatchInput,
    keepRaw: { name: "data", depth: 3 },
    response: z.object({ events: z.array(publishedSchema) }),
    status: 202,
    otherStatuses: { 200: "Every event was a repeat. Nothing more is sent." },
    async handle(ctx: PublisherContext, { body, headers }) {
      const key = idempotencyKeyOf(headers);
      if (key) body.events.forEach((event, index) => (event.idempotencyKey ??= `${key}:${index}`));
      const traceParent = traceParentOf(ctx, headers);
      const inputs = traceParent ? body.events.map((event) => ({ ...event, traceParent })) : body.events;
      const { events, added } = await publishBatch(ctx, inputs);
      return new Reply(added.length > 0 ? 202 : 200, { events });
    },
  }),
];
