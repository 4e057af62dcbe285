import { z } from "zod";
import { createEventType, deleteEventType, updateEventType } from "@/lib/configuration/event-types/edit-catalogue";
import {
  createEventTypeInput,
  eventTypeSchema,
  savedEventTypeSchema,
  updateEventTypeInput,
} from "@/lib/configuration/event-types/event-type-schemas";
import { listEventTypes, viewEventType } from "@/lib/configuration/event-types/find-event-types";
import {
  catalogueInput,
  catalogueSchema,
  RAW_IN_CATALOGUE,
  savedCatalogueSchema,
} from "@/lib/configuration/event-types/platform-type-schemas";
import { replaceCatalogue, viewCatalogue } from "@/lib/configuration/event-types/platform-types";
import { choice } from "@/lib/foundation/schemas/fields";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { route } from "../route";

const RAW_EXAMPLE = { name: "example", depth: 1, nullable: true } as const;

export const eventTypeRoutes = [
  route({
    name: "listEventTypes",
    method: "GET",
    path: "/event-types",
    summary: "List the catalogue: the platform's types, and every other that was published or described",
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
  route({
    name: "getCatalogue",
    method: "GET",
    path: "/platform/event-types",
    summary: "Read the platform's event types, in the form that sets them",
    access: "platform",
    response: catalogueSchema,
    handle: (ctx) => viewCatalogue(ctx.db),
  }),
  route({
    name: "replaceCatalogue",
    method: "PUT",
    path: "/platform/event-types",
    summary: "Set the event types that every tenant sees",
    description:
      "The list replaces the one before, wholly or not at all. A type that it leaves out keeps its subscriptions and events, and can still be published.",
    access: "platform",
    query: z.strictObject({
      dryRun: choice(["true", "false"])
        .optional()
        .meta({ description: "Checks the list and answers, but saves nothing." }),
    }),
    body: catalogueInput,
    keepRaw: RAW_IN_CATALOGUE,
    response: savedCatalogueSchema,
    handle: (ctx, { body, query }) => replaceCatalogue(ctx.db, ctx, body, { dryRun: query.dryRun === "true" }),
  }),
];
