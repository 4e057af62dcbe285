import { deliverySchema, replayInput } from "@/lib/delivery/history/delivery-schemas";
import { cancelReplay } from "@/lib/delivery/replays/cancel-replay";
import { listReplays, viewReplay } from "@/lib/delivery/replays/find-replays";
import { previewRecovery, recoverWebhook } from "@/lib/delivery/replays/recover-webhook";
import { replayDelivery } from "@/lib/delivery/replays/replay-delivery";
import {
  recoverInput,
  recoveryCountsSchema,
  recoveryRange,
  recoverySchema,
  replayFilter,
  replayPreviewSchema,
  replaySchema,
  replayStart,
} from "@/lib/delivery/replays/replay-schemas";
import { previewReplay, startReplay } from "@/lib/delivery/replays/start-replay";
import { choice } from "@/lib/foundation/schemas/fields";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { route } from "../route";

export const replayRoutes = [
  route({
    name: "replayDelivery",
    method: "POST",
    path: "/deliveries/{id}/replay",
    summary: "Replay a finished delivery, or retry a waiting one now",
    access: "manage",
    id: "delivery",
    body: replayInput,
    response: deliverySchema,
    status: 202,
    handle: (ctx, { id, body }) => replayDelivery(ctx, id, body.expectedAttempts),
  }),
  route({
    name: "previewReplay",
    method: "POST",
    path: "/replays/preview",
    summary: "Count what a bulk replay would send",
    access: "manage",
    body: replayFilter,
    response: replayPreviewSchema,
    handle: (ctx, { body }) => previewReplay(ctx, body),
  }),
  route({
    name: "startReplay",
    method: "POST",
    path: "/replays",
    summary: "Replay every dead letter that matches a filter",
    description: "It runs on the server, behind live traffic. Only an ordered webhook gets them strictly oldest first.",
    access: "manage",
    body: replayStart,
    response: replaySchema,
    status: 201,
    handle: (ctx, { body }) => startReplay(ctx, body),
  }),
  route({
    name: "listReplays",
    method: "GET",
    path: "/replays",
    summary: "List bulk replays",
    access: "read",
    query: pageQuery.extend({ status: choice(replaySchema.shape.status.options).optional() }),
    response: pageOf(replaySchema),
    handle: (ctx, { query }) => listReplays(ctx, query),
  }),
  route({
    name: "getReplay",
    method: "GET",
    path: "/replays/{id}",
    summary: "Read a bulk replay's progress",
    access: "read",
    id: "replay",
    response: replaySchema,
    handle: (ctx, { id }) => viewReplay(ctx, id),
  }),
  route({
    name: "cancelReplay",
    method: "POST",
    path: "/replays/{id}/cancel",
    summary: "Cancel a bulk replay",
    access: "manage",
    id: "replay",
    response: replaySchema,
    handle: (ctx, { id }) => cancelReplay(ctx, id),
  }),
  route({
    name: "previewRecovery",
    method: "GET",
    path: "/webhooks/{id}/recover",
    summary: "Count what recovering a webhook would send",
    access: "read",
    id: "webhook",
    query: recoveryRange,
    response: recoveryCountsSchema,
    handle: (ctx, { id, query }) => previewRecovery(ctx, id, query),
  }),
  route({
    name: "recoverWebhook",
    method: "POST",
    path: "/webhooks/{id}/recover",
    summary: "Recover a webhook after an outage",
    description: "Enables it, closes its breaker, makes waiting deliveries due and replays its dead letters.",
    access: "manage",
    id: "webhook",
    body: recoverInput,
    response: recoverySchema,
    handle: (ctx, { id, body }) => recoverWebhook(ctx, id, body),
  }),
];
