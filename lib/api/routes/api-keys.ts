import { SCOPES } from "@/lib/accounts/access/permissions";
import {
  apiKeySchema,
  createApiKeyInput,
  createPlatformKeyInput,
  newApiKeySchema,
} from "@/lib/accounts/api-keys/api-key-schemas";
import { createApiKey, issueKey, revokeApiKey } from "@/lib/accounts/api-keys/change-api-keys";
import { findApiKey, keysOf, listApiKeys, PLATFORM_KEYS } from "@/lib/accounts/api-keys/find-api-keys";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { route } from "../route";

export const apiKeyRoutes = [
  route({
    name: "listApiKeys",
    method: "GET",
    path: "/api-keys",
    summary: "List the tenant's keys",
    description: "A portal, and a key made in one, reach only the keys that were made in a portal.",
    access: "read",
    area: "api-keys",
    query: pageQuery,
    response: pageOf(apiKeySchema),
    handle: (ctx, { query }) => listApiKeys(ctx.db, keysOf(ctx), query),
  }),
  route({
    name: "createApiKey",
    method: "POST",
    path: "/api-keys",
    summary: "Make a tenant key",
    access: "manage",
    area: "api-keys",
    body: createApiKeyInput,
    response: newApiKeySchema,
    status: 201,
    handle: (ctx, { body }) => createApiKey(ctx, body),
  }),
  route({
    name: "getApiKey",
    method: "GET",
    path: "/api-keys/{id}",
    summary: "Read a tenant key",
    access: "read",
    area: "api-keys",
    id: "apiKey",
    response: apiKeySchema,
    handle: (ctx, { id }) => findApiKey(ctx.db, keysOf(ctx), id),
  }),
  route({
    name: "revokeApiKey",
    method: "DELETE",
    path: "/api-keys/{id}",
    summary: "Revoke a tenant key",
    access: "manage",
    area: "api-keys",
    id: "apiKey",
    handle: (ctx, { id }) => revokeApiKey(ctx.db, ctx, keysOf(ctx), id),
  }),
  route({
    name: "listPlatformKeys",
    method: "GET",
    path: "/platform-keys",
    summary: "List the platform keys",
    access: "operator",
    query: pageQuery,
    response: pageOf(apiKeySchema),
    handle: (ctx, { query }) => listApiKeys(ctx.db, PLATFORM_KEYS, query),
  }),
  route({
    name: "createPlatformKey",
    method: "POST",
    path: "/platform-keys",
    summary: "Make a platform key",
    access: "operator",
    body: createPlatformKeyInput,
    response: newApiKeySchema,
    status: 201,
    handle: (ctx, { body }) => issueKey(ctx.db, ctx, body.name, SCOPES),
  }),
  route({
    name: "revokePlatformKey",
    method: "DELETE",
    path: "/platform-keys/{id}",
    summary: "Revoke a platform key, and end its portal links and their sessions",
    access: "operator",
    id: "apiKey",
    handle: (ctx, { id }) => revokeApiKey(ctx.db, ctx, PLATFORM_KEYS, id),
  }),
];
