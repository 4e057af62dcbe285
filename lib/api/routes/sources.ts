import { z } from "zod";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import {
  createSource,
  deleteSource,
  sourceChangeProblems,
  updateSource,
} from "@/lib/publishing/sources/change-sources";
import { REQUESTS_KEPT } from "@/lib/publishing/sources/request-outcomes";
import {
  createSourceInput,
  sourceRequestSchema,
  sourceSchema,
  updateSourceInput,
} from "@/lib/publishing/sources/source-schemas";
import { listSourceRequests, listSources, viewSource } from "@/lib/publishing/sources/view-sources";
import { route } from "../route";

export const sourceRoutes = [
  route({
    name: "listSources",
    method: "GET",
    path: "/sources",
    summary: "List sources",
    access: "read",
    area: "sources",
    query: pageQuery,
    response: pageOf(sourceSchema),
    handle: (ctx, { query }) => listSources(ctx, query),
  }),
  route({
    name: "createSource",
    method: "POST",
    path: "/sources",
    summary: "Make a source of inbound webhooks",
    description:
      "The adapter may be given with its category, as in `messaging/twilio`. No reply holds the credentials.",
    access: "manage",
    area: "sources",
    body: createSourceInput,
    response: sourceSchema,
    status: 201,
    handle: (ctx, { body }) => createSource(ctx, body),
  }),
  route({
    name: "getSource",
    method: "GET",
    path: "/sources/{id}",
    summary: "Read a source",
    access: "read",
    area: "sources",
    id: "source",
    response: sourceSchema,
    handle: (ctx, { id }) => viewSource(ctx, id),
  }),
  route({
    name: "updateSource",
    method: "PATCH",
    path: "/sources/{id}",
    summary: "Change a source",
    access: "manage",
    area: "sources",
    id: "source",
    body: updateSourceInput,
    findProblems: sourceChangeProblems,
    response: sourceSchema,
    handle: (ctx, { id, body }) => updateSource(ctx, id, body),
  }),
  route({
    name: "deleteSource",
    method: "DELETE",
    path: "/sources/{id}",
    summary: "Delete a source",
    access: "manage",
    area: "sources",
    id: "source",
    handle: (ctx, { id }) => deleteSource(ctx, id),
  }),
  route({
    name: "listSourceRequests",
    method: "GET",
    path: "/sources/{id}/requests",
    summary: "List a source's recent requests",
    description: `The last ${REQUESTS_KEPT} that were accepted and the last ${REQUESTS_KEPT} that were refused, without their bodies.`,
    access: "read",
    area: "sources",
    id: "source",
    query: pageQuery.extend({ accepted: z.stringbool({ error: "Expected true or false." }).optional() }),
    response: pageOf(sourceRequestSchema),
    handle: (ctx, { id, query }) => listSourceRequests(ctx, id, query),
  }),
];
