import { createWebhook, problemsOfNewWebhook } from "@/lib/configuration/webhooks/create-webhook";
import { deleteWebhook } from "@/lib/configuration/webhooks/delete-webhook";
import { problemsOfChange, updateWebhook } from "@/lib/configuration/webhooks/update-webhook";
import { listWebhooks, viewWebhook } from "@/lib/configuration/webhooks/view-webhooks";
import {
  createWebhookInput,
  newWebhookSchema,
  updateWebhookInput,
  webhookQuery,
  webhookSchema,
} from "@/lib/configuration/webhooks/webhook-schemas";
import { pageOf } from "@/lib/foundation/schemas/pages";
import { route } from "../route";

const keepRaw = { name: "filter", depth: 1, nullable: true } as const;

export const webhookRoutes = [
  route({
    name: "listWebhooks",
    method: "GET",
    path: "/webhooks",
    summary: "List webhooks",
    access: "read",
    query: webhookQuery,
    response: pageOf(webhookSchema),
    handle: (ctx, { query }) => listWebhooks(ctx, query),
  }),
  route({
    name: "createWebhook",
    method: "POST",
    path: "/webhooks",
    summary: "Make a webhook",
    access: "manage",
    body: createWebhookInput,
    keepRaw,
    findProblems: (ctx, _id, body) => problemsOfNewWebhook(ctx, body),
    response: newWebhookSchema,
    status: 201,
    handle: (ctx, { body }) => createWebhook(ctx, body),
  }),
  route({
    name: "getWebhook",
    method: "GET",
    path: "/webhooks/{id}",
    summary: "Read a webhook",
    access: "read",
    id: "webhook",
    response: webhookSchema,
    handle: (ctx, { id }) => viewWebhook(ctx, id),
  }),
  route({
    name: "updateWebhook",
    method: "PATCH",
    path: "/webhooks/{id}",
    summary: "Change, pause, resume, disable or enable a webhook",
    access: "manage",
    id: "webhook",
    body: updateWebhookInput,
    keepRaw,
    findProblems: problemsOfChange,
    response: newWebhookSchema,
    handle: (ctx, { id, body }) => updateWebhook(ctx, id, body),
  }),
  route({
    name: "deleteWebhook",
    method: "DELETE",
    path: "/webhooks/{id}",
    summary: "Delete a webhook",
    description: "What was waiting ends as `endpoint_unavailable`. The history stays readable.",
    access: "manage",
    id: "webhook",
    handle: (ctx, { id }) => deleteWebhook(ctx, id),
  }),
];
