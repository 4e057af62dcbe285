import { z } from "zod";
import {
  choice,
  idOf,
  requiredText,
  respell,
  revision,
  seenRevision,
  timestamp,
} from "@/lib/foundation/schemas/fields";
import type { Credential } from "@/lib/wire/credentials";
import { credentialProblems, withTrimmedToken } from "./credential-problems";

const AUTH_CONFIG_TYPES = ["API_KEY", "BASIC", "HMAC"] as const;
const PLACES = ["HEADER", "QUERY"] as const;
const ENCODINGS = ["hex", "base64"] as const;

export const authConfigSchema = z
  .object({
    id: idOf("authConfig"),
    name: z.string(),
    type: z.enum(AUTH_CONFIG_TYPES),
    location: z.object({ in: z.enum(PLACES), name: z.string(), prefix: z.string().optional() }).nullable(),
    encoding: z.enum(ENCODINGS).nullable(),
    hint: z.string().meta({ description: "Too little of the value to use, enough to recognise it." }),
    webhooks: z.array(z.object({ id: idOf("webhook"), code: z.string() })),
    valueSetAt: timestamp,
    revision,
    createdAt: timestamp,
  })
  .meta({ id: "AuthConfig" });

export const newAuthConfigSchema = authConfigSchema
  .extend({ value: z.string().optional().meta({ description: "A generated HMAC key. Shown only in this reply." }) })
  .meta({ id: "NewAuthConfig" });

const name = requiredText(100);
// These three are not trimmed: a space can be part of them. See `credentialProblems`.
const value = z.string().max(4096);
const username = z
  .string()
  .max(1024)
  .regex(/^[^:]*$/, "A user name can't contain a colon.");
const password = z.string().max(1024);
const encoding = choice(ENCODINGS);
const location = z.strictObject({
  in: choice(PLACES),
  name: requiredText(200),
  // Not trimmed: the space after "Bearer" is meant.
  prefix: z.string().max(100).optional(),
});

const byType = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("API_KEY"), name, value, location }),
    z.strictObject({ type: z.literal("BASIC"), name, username, password }),
    z.strictObject({ type: z.literal("HMAC"), name, value: value.optional(), location, encoding: encoding.optional() }),
  ],
  {
    error: (issue) =>
      issue.code === "invalid_union" ? `Expected one of: ${AUTH_CONFIG_TYPES.join(", ")}.` : undefined,
  },
);

export const createAuthConfigInput = z.preprocess(
  (body) =>
    body instanceof Object && "type" in body ? { ...body, type: respell(AUTH_CONFIG_TYPES, body.type) } : body,
  byType.superRefine((config, context) => {
    for (const [field, message] of Object.entries(
      credentialProblems(withTrimmedToken(config.type, config) as Credential),
    )) {
      context.addIssue({ code: "custom", path: field.split("."), message });
    }
  }),
);

export const updateAuthConfigInput = z
  .strictObject({
    type: choice(AUTH_CONFIG_TYPES),
    name,
    value,
    location,
    encoding,
    username,
    password,
    revision: seenRevision,
  })
  .partial();

export const authConfigValues = z.strictObject({ value, username, password }).partial();

export type AuthConfigValues = z.output<typeof authConfigValues>;
export type AuthConfigView = z.output<typeof authConfigSchema>;
export type NewAuthConfig = z.output<typeof newAuthConfigSchema>;
export type CreateAuthConfigInput = z.output<typeof createAuthConfigInput>;
export type UpdateAuthConfigInput = z.output<typeof updateAuthConfigInput>;
