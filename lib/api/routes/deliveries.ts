import { listDeletedWebhooks } from "@/lib/configuration/webhooks/view-webhooks";
import { deletedWebhookSchema } from "@/lib/configuration/webhooks/webhook-schemas";
import {
  deliveryDetailSchema,
  deliveryQuery,
  deliverySchema,
  historyFilter,
} from "@/lib/delivery/history/delivery-schemas";
import { exportDeliveries } from "@/lib/delivery/history/export-deliveries";
import { listDeliveries, listWebhookDeliveries } from "@/lib/delivery/history/list-deliveries";
import { searchedPageOf } from "@/lib/delivery/history/search-schemas";
import { viewDelivery } from "@/lib/delivery/history/view-delivery";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { fileResponse } from "../file-response";
import { route } from "../route";

export const deliveryRoutes = [
  route({
    name: "listDeliveries",
    method: "GET",
    path: "/deliveries",
    summary: "List deliveries",
    description: "The dead letters are those with `status=FAILED`.",
    access: "read",
    query: deliveryQuery,
    response: searchedPageOf(deliverySchema),
    handle: (ctx, { query }) => listDeliveries(ctx, query),
  }),
  route({
    name: "listWebhookDeliveries",
    method: "GET",
    path: "/webhooks/{id}/deliveries",
    summary: "List a webhook's deliveries",
    access: "read",
    id: "webhook",
    query: deliveryQuery.omit({ webhookId: true }),
    response: searchedPageOf(deliverySchema),
    handle: (ctx, { id, query }) => listWebhookDeliveries(ctx, id, query),
  }),
  route({
    name: "listDeletedWebhooks",
    method: "GET",
    path: "/deleted-webhooks",
    summary: "List deleted webhooks",
    description: "Their deliveries stay in the history, under the same `webhookId`.",
    access: "read",
    query: pageQuery,
    response: pageOf(deletedWebhookSchema),
    handle: (ctx, { query }) => listDeletedWebhooks(ctx, query),
  }),
  route({
    name: "exportDeliveries",
    method: "GET",
    path: "/deliveries/export",
    summary: "Export every delivery that matches, as CSV",
    access: "read",
    query: historyFilter,
    file: "text/csv",
    handle: (ctx, { query }) =>
      fileResponse(`deliveries-${ctx.tenant.slug}.csv`, "text/csv", exportDeliveries(ctx, query)),
  }),
  route({
    name: "getDelivery",
    method: "GET",
    path: "/deliveries/{id}",
    summary: "Read a delivery, with its executions",
    access: "read",
    id: "delivery",
    response: deliveryDetailSchema,
    handle: (ctx, { id }) => viewDelivery(ctx, id),
  }),
];
