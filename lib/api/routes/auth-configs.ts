import {
  authConfigSchema,
  createAuthConfigInput,
  newAuthConfigSchema,
  updateAuthConfigInput,
} from "@/lib/configuration/auth-configs/auth-config-schemas";
import { createAuthConfig } from "@/lib/configuration/auth-configs/create-auth-config";
import { deleteAuthConfig } from "@/lib/configuration/auth-configs/delete-auth-config";
import { findAuthConfig, listAuthConfigs } from "@/lib/configuration/auth-configs/find-auth-config";
import { updateAuthConfig } from "@/lib/configuration/auth-configs/update-auth-config";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { route } from "../route";

export const authConfigRoutes = [
  route({
    name: "listAuthConfigs",
    method: "GET",
    path: "/auth-configs",
    summary: "List auth configs",
    access: "read",
    query: pageQuery,
    response: pageOf(authConfigSchema),
    handle: (ctx, { query }) => listAuthConfigs(ctx, query),
  }),
  route({
    name: "createAuthConfig",
    method: "POST",
    path: "/auth-configs",
    summary: "Make an auth config",
    access: "manage",
    body: createAuthConfigInput,
    response: newAuthConfigSchema,
    status: 201,
    handle: (ctx, { body }) => createAuthConfig(ctx, body),
  }),
  route({
    name: "getAuthConfig",
    method: "GET",
    path: "/auth-configs/{id}",
    summary: "Read an auth config",
    access: "read",
    id: "authConfig",
    response: authConfigSchema,
    handle: (ctx, { id }) => findAuthConfig(ctx.db, ctx, id),
  }),
  route({
    name: "updateAuthConfig",
    method: "PATCH",
    path: "/auth-configs/{id}",
    summary: "Change an auth config",
    access: "manage",
    id: "authConfig",
    body: updateAuthConfigInput,
    response: authConfigSchema,
    handle: (ctx, { id, body }) => updateAuthConfig(ctx, id, body),
  }),
  route({
    name: "deleteAuthConfig",
    method: "DELETE",
    path: "/auth-configs/{id}",
    summary: "Delete an auth config that no webhook uses",
    access: "manage",
    id: "authConfig",
    handle: (ctx, { id }) => deleteAuthConfig(ctx, id),
  }),
];
