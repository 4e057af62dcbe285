import {
  createTenantInput,
  putTenantInput,
  tenantQuery,
  tenantSchema,
  updateTenantInput,
} from "@/lib/accounts/tenants/tenant-schemas";
import { updateTenant } from "@/lib/accounts/tenants/update-tenant";
import { listTenants, toTenantView } from "@/lib/accounts/tenants/view-tenants";
import { createTenant } from "@/lib/configuration/setup/create-tenant";
import { putTenant } from "@/lib/configuration/setup/put-tenant";
import { pageOf } from "@/lib/foundation/schemas/pages";
import { Reply, route } from "../route";

export const tenantRoutes = [
  route({
    name: "listTenants",
    method: "GET",
    path: "/tenants",
    summary: "List the tenants that the caller belongs in",
    description: "A tenant key needs the `read` scope.",
    access: "authenticated",
    query: tenantQuery,
    response: pageOf(tenantSchema),
    handle: (ctx, { query }) => listTenants(ctx, query),
  }),
  route({
    name: "createTenant",
    method: "POST",
    path: "/tenants",
    summary: "Make a tenant",
    access: "platform",
    body: createTenantInput,
    response: tenantSchema,
    status: 201,
    handle: async (ctx, { body }) => toTenantView(ctx, await ctx.db.$transaction((tx) => createTenant(tx, ctx, body))),
  }),
  route({
    name: "putTenant",
    method: "PUT",
    path: "/tenants/{id}",
    summary: "Make or change a tenant, by the platform's own id for it",
    description:
      "Name it `external:ID`, or by a slug. A new one needs only `name`, and a slug is made up for it. What is left " +
      "out stays as it is. It is safe to repeat, also at the same moment.",
    access: "platform",
    id: "tenant",
    body: putTenantInput,
    response: tenantSchema,
    otherStatuses: { 201: "Made." },
    async handle(ctx, { idText, body }) {
      const { tenant, isNew } = await putTenant(ctx, idText, body);
      return new Reply(isNew ? 201 : 200, tenant);
    },
  }),
  route({
    name: "getTenant",
    method: "GET",
    path: "/tenants/{id}",
    summary: "Read a tenant",
    access: "read",
    id: "tenant",
    response: tenantSchema,
    handle: (ctx) => toTenantView(ctx, ctx.tenant),
  }),
  route({
    name: "updateTenant",
    method: "PATCH",
    path: "/tenants/{id}",
    summary: "Change, suspend or resume a tenant",
    description:
      "Only the operator and platform keys set `externalId`, `metadata`, `retentionDays`, `status` and `limits`.",
    access: "manage",
    area: "staff",
    id: "tenant",
    body: updateTenantInput,
    response: tenantSchema,
    handle: (ctx, { id, body }) => updateTenant(ctx, id, body),
  }),
];
