import { exportWebhooks } from "@/lib/configuration/import/export-webhooks";
import { exportedRowSchema, importInput, importResultSchema } from "@/lib/configuration/import/import-schemas";
import { importWebhooks } from "@/lib/configuration/import/import-webhooks";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { route } from "../route";

export const importRoutes = [
  route({
    name: "importWebhooks",
    method: "POST",
    path: "/platform/import",
    summary: "Make webhooks in bulk, and their tenants",
    description:
      "What `hookwright import` calls. One bad row refuses them all. A webhook that exists is compared, and never changed.",
    access: "platform",
    body: importInput,
    response: importResultSchema,
    handle: (ctx, { body }) => importWebhooks(ctx, body),
  }),
  route({
    name: "exportWebhooks",
    method: "GET",
    path: "/platform/export",
    summary: "List every tenant's webhooks as rows to import",
    description: "Oldest first, without secrets or test inboxes. The URLs are whole, and may be credentials.",
    access: "platform",
    query: pageQuery,
    response: pageOf(exportedRowSchema),
    handle: (ctx, { query }) => exportWebhooks(ctx, query),
  }),
];
