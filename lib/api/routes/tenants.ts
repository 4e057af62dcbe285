import { MAX_SLUG_LENGTH } from "@/lib/accounts/access/slugs";
import { listTenants } from "@/lib/accounts/tenants/list-tenants";
import { createTenantInput, tenantSchema, updateTenantInput } from "@/lib/accounts/tenants/tenant-schemas";
import { toTenantView, updateTenant } from "@/lib/accounts/tenants/update-tenant";
import { createTenant } from "@/lib/configuration/setup/create-tenant";
import { text } from "@/lib/foundation/schemas/fields";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { route } from "../route";

export const tenantRoutes = [
  route({
    name: "listTenants",
    method: "GET",
    path: "/tenants",
    summary: "List the tenants that the caller belongs in",
    description: "A tenant key needs the `read` scope.",
    access: "authenticated",
    query: pageQuery.extend({ slug: text(MAX_SLUG_LENGTH).optional() }),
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
    handle: (ctx, { body }) => ctx.db.$transaction((tx) => createTenant(tx, ctx, body)),
  }),
  route({
    name: "getTenant",
    method: "GET",
    path: "/tenants/{id}",
    summary: "Read a tenant",
    access: "read",
    id: "tenant",
    response: tenantSchema,
    handle: (ctx) => toTenantView(ctx.tenant),
  }),
  route({
    name: "updateTenant",
    method: "PATCH",
    path: "/tenants/{id}",
    summary: "Change a tenant's name or defaults",
    access: "manage",
    area: "staff",
    id: "tenant",
    body: updateTenantInput,
    response: tenantSchema,
    handle: (ctx, { body }) => updateTenant(ctx, body),
  }),
];
