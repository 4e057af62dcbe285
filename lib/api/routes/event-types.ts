import { createEventType, deleteEventType, updateEventType } from "@/lib/configuration/event-types/edit-catalogue";
import {
  createEventTypeInput,
  eventTypeSchema,
  savedEventTypeSchema,
  updateEventTypeInput,
} from "@/lib/configuration/event-types/event-type-schemas";
import { listEventTypes, viewEventType } from "@/lib/configuration/event-types/find-event-types";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { route } from "../route";

const RAW_EXAMPLE = { name: "example", depth: 1, nullable: true } as const;

export const eventTypeRoutes = [
  route({
    name: "listEventTypes",
    method: "GET",
    path: "/event-types",
    summary: "List the catalogue: every type that was published or described",
    access: "read",
    query: pageQuery,
    response: pageOf(eventTypeSchema),
    handle: (ctx, { query }) => listEventTypes(ctx, query),
  }),
  route({
    name: "createEventType",
    method: "POST",
    path: "/event-types",
    summary: "Describe a type before its first event",
    access: "manage",
    area: "staff",
    body: createEventTypeInput,
    keepRaw: RAW_EXAMPLE,
    response: savedEventTypeSchema,
    status: 201,
    handle: (ctx, { body }) => createEventType(ctx, body),
  }),
  route({
    name: "getEventType",
    method: "GET",
    path: "/event-types/{id}",
    summary: "Read an event type",
    access: "read",
    id: "eventType",
    response: eventTypeSchema,
    handle: (ctx, { id }) => viewEventType(ctx, id),
  }),
  route({
    name: "updateEventType",
    method: "PATCH",
    path: "/event-types/{id}",
    summary: "Change an event type",
    access: "manage",
    area: "staff",
    id: "eventType",
    body: updateEventTypeInput,
    keepRaw: RAW_EXAMPLE,
    response: savedEventTypeSchema,
    handle: (ctx, { id, body }) => updateEventType(ctx, id, body),
  }),
  route({
    name: "deleteEventType",
    method: "DELETE",
    path: "/event-types/{id}",
    summary: "Take a type out of the catalogue",
    access: "manage",
    area: "staff",
    id: "eventType",
    handle: (ctx, { id }) => deleteEventType(ctx, id),
  }),
];
