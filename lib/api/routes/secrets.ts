import { z } from "zod";
import {
  authConfigValues,
  newAuthConfigSchema,
  revealedValues,
} from "@/lib/configuration/auth-configs/auth-config-schemas";
import { replaceAuthConfigValue, revealAuthConfig } from "@/lib/configuration/auth-configs/auth-config-values";
import { listSecrets } from "@/lib/configuration/secrets/list-secrets";
import { replaceSecret } from "@/lib/configuration/secrets/replace-secret";
import { revealSecret } from "@/lib/configuration/secrets/reveal-secret";
import {
  newSecretSchema,
  replaceSecretInput,
  secretQuery,
  secretSchema,
} from "@/lib/configuration/secrets/secret-schemas";
import { pageOf } from "@/lib/foundation/schemas/pages";
import { route } from "../route";
import { rotationRoutes } from "./rotations";

const revealed = z.object({ secret: z.string() });

const REPLACEMENTS = [
  {
    verb: "rotate",
    title: "Rotate",
    how: "rotated",
    description: "The old value stays live for its profile's overlap, if it has one.",
  },
  {
    verb: "revoke",
    title: "Revoke",
    how: "revoked",
    description:
      "For a leak: every old value has ended when this answers and can't be used again, and the owners and admins are e-mailed.",
  },
] as const;

export const secretRoutes = [
  route({
    name: "listSecrets",
    method: "GET",
    path: "/secrets",
    summary: "List signing secrets and auth configs, with their age",
    access: "read",
    query: secretQuery,
    response: pageOf(secretSchema),
    handle: (ctx, { query }) => listSecrets(ctx, query),
  }),
  route({
    name: "revealWebhookSecret",
    method: "POST",
    path: "/webhooks/{id}/reveal-secret",
    summary: "Reveal a webhook's signing secret",
    access: "reveal",
    id: "webhook",
    response: revealed,
    handle: async (ctx, { id }) => ({ secret: await revealSecret(ctx, { webhookId: id }) }),
  }),
  route({
    name: "revealRefreshSecret",
    method: "POST",
    path: "/event-types/{id}/reveal-secret",
    summary: "Reveal the secret of an event type's refresh URL",
    access: "reveal",
    area: "staff",
    id: "eventType",
    response: revealed,
    handle: async (ctx, { id }) => ({ secret: await revealSecret(ctx, { eventTypeId: id }) }),
  }),
  route({
    name: "revealAutomationSecret",
    method: "POST",
    path: "/automation-secret/reveal",
    summary: "Reveal the automation secret",
    access: "reveal",
    response: revealed,
    handle: async (ctx) => ({ secret: await revealSecret(ctx, {}) }),
  }),
  route({
    name: "revealAuthConfig",
    method: "POST",
    path: "/auth-configs/{id}/reveal",
    summary: "Reveal an auth config's values",
    access: "reveal",
    id: "authConfig",
    response: revealedValues,
    handle: (ctx, { id }) => revealAuthConfig(ctx, id),
  }),
  ...REPLACEMENTS.flatMap(({ verb, title, how, description }) => {
    const common = { method: "POST", access: "manage", description } as const;
    return [
      route({
        ...common,
        name: `${verb}WebhookSecret`,
        path: `/webhooks/{id}/${verb}-secret`,
        summary: `${title} a webhook's signing secret`,
        id: "webhook",
        body: replaceSecretInput,
        response: newSecretSchema,
        handle: (ctx, { id, body }) => replaceSecret(ctx, { webhookId: id }, how, body.secret),
      }),
      route({
        ...common,
        name: `${verb}RefreshSecret`,
        path: `/event-types/{id}/${verb}-secret`,
        summary: `${title} the secret of an event type's refresh URL`,
        area: "staff",
        id: "eventType",
        body: replaceSecretInput,
        response: newSecretSchema,
        handle: (ctx, { id, body }) => replaceSecret(ctx, { eventTypeId: id }, how, body.secret),
      }),
      route({
        ...common,
        name: `${verb}AutomationSecret`,
        path: `/automation-secret/${verb}`,
        summary: `${title} the automation secret`,
        body: replaceSecretInput,
        response: newSecretSchema,
        handle: (ctx, { body }) => replaceSecret(ctx, {}, how, body.secret),
      }),
      route({
        ...common,
        name: `${verb}AuthConfig`,
        path: `/auth-configs/{id}/${verb}`,
        summary: `${title} an auth config's value`,
        id: "authConfig",
        body: authConfigValues,
        response: newAuthConfigSchema,
        handle: (ctx, { id, body }) => replaceAuthConfigValue(ctx, id, how, body),
      }),
    ];
  }),
  ...rotationRoutes,
];
