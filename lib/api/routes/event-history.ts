import { eventQuery, eventSchema, eventSummarySchema } from "@/lib/delivery/history/event-schemas";
import { searchedPageOf } from "@/lib/delivery/history/search-schemas";
import { listEvents, viewEvent } from "@/lib/delivery/history/view-events";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { explainSkipped, skippedWebhookSchema } from "@/lib/publishing/events/explain-skipped";
import { route } from "../route";

export const eventHistoryRoutes = [
  route({
    name: "listEvents",
    method: "GET",
    path: "/events",
    summary: "List events",
    access: "read",
    query: eventQuery,
    response: searchedPageOf(eventSummarySchema),
    handle: (ctx, { query }) => listEvents(ctx, query),
  }),
  route({
    name: "getEvent",
    method: "GET",
    path: "/events/{id}",
    summary: "Read an event, with its data and deliveries",
    access: "read",
    id: "event",
    response: eventSchema,
    handle: (ctx, { id }) => viewEvent(ctx, id),
  }),
  route({
    name: "listSkippedWebhooks",
    method: "GET",
    path: "/events/{id}/skipped-webhooks",
    summary: "List the webhooks that didn't get an event, and why",
    access: "read",
    id: "event",
    query: pageQuery,
    response: pageOf(skippedWebhookSchema),
    handle: (ctx, { id, query }) => explainSkipped(ctx, id, query),
  }),
];
