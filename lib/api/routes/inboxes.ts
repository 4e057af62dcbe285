import {
  inboxRequestSchema,
  inboxSchema,
  originalRequestSchema,
  updateInboxInput,
} from "@/lib/configuration/inbox/inbox-schemas";
import { setInboxAnswer } from "@/lib/configuration/inbox/receive-in-inbox";
import { viewInbox, viewInboxRequest, viewOriginalRequest } from "@/lib/configuration/inbox/view-inbox";
import { route } from "../route";

export const inboxRoutes = [
  route({
    name: "getInbox",
    method: "GET",
    path: "/webhooks/{id}/inbox",
    summary: "Read a webhook's test inbox",
    access: "read",
    id: "webhook",
    response: inboxSchema,
    handle: (ctx, { id }) => viewInbox(ctx, id),
  }),
  route({
    name: "updateInbox",
    method: "PATCH",
    path: "/webhooks/{id}/inbox",
    summary: "Pick the status that a test inbox answers with",
    access: "manage",
    id: "webhook",
    body: updateInboxInput,
    response: inboxSchema,
    async handle(ctx, { id, body }) {
      await setInboxAnswer(ctx, id, body.answerStatus);
      return viewInbox(ctx, id);
    },
  }),
  route({
    name: "getInboxRequest",
    method: "GET",
    path: "/inbox-requests/{id}",
    summary: "Read a request that a test inbox received",
    access: "read",
    id: "request",
    response: inboxRequestSchema,
    handle: (ctx, { id }) => viewInboxRequest(ctx, id),
  }),
  route({
    name: "getOriginalInboxRequest",
    method: "POST",
    path: "/inbox-requests/{id}/original",
    summary: "Read a test inbox's request unmasked and byte for byte, to relay it",
    access: "manage",
    id: "request",
    response: originalRequestSchema,
    handle: (ctx, { id }) => viewOriginalRequest(ctx, id),
  }),
];
