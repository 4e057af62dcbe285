import { z } from "zod";
import { certificateInput, privateKeyInput } from "@/lib/configuration/certificates/certificate-schemas";
import { destinationUrl } from "@/lib/configuration/shared-fields";
import {
  choice,
  idOf,
  requiredText,
  respell,
  revision,
  seenRevision,
  text,
  timestamp,
} from "@/lib/foundation/schemas/fields";

const AUTH_CONFIG_TYPES = ["API_KEY", "BASIC", "HMAC", "OAUTH2", "MTLS"] as const;
const PLACES = ["HEADER", "QUERY"] as const;
const CREDENTIALS_IN = ["HEADER", "BODY"] as const;
const ENCODINGS = ["hex", "base64"] as const;

export const authConfigSchema = z
  .object({
    id: idOf("authConfig"),
    name: z.string(),
    type: z.enum(AUTH_CONFIG_TYPES),
    location: z.object({ in: z.enum(PLACES), name: z.string(), prefix: z.string().optional() }).nullable(),
    encoding: z.enum(ENCODINGS).nullable(),
    tokenUrl: z.string().nullable().meta({ description: "Only its origin, for a caller without `manage`." }),
    clientId: z.string().nullable(),
    scope: z.string().nullable(),
    audience: z.string().nullable(),
    credentialsIn: z.enum(CREDENTIALS_IN).nullable(),
    certificate: z.string().nullable(),
    expiresAt: timestamp.nullable().meta({ description: "The certificate's." }),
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

const clientSecret = requiredText(4096);
const optionalText = text(2000)
  .transform((typed) => typed.replace(/\s+/g, " ") || null)
  .nullable();

// The usual advice for these two is about webhooks.
const tokenUrl = z
  .string()
  .refine((url) => !/^\s*http:/i.test(url), "Use an https:// URL.")
  .refine((url) => !/^[^/]*\/\/[^/?#]*@/.test(url), "Leave the client's ID and secret out of the URL.")
  .pipe(destinationUrl);

const client = { tokenUrl, clientId: requiredText(1024), clientSecret };
const grant = z
  .object({
    scope: optionalText.meta({ description: "With spaces between several." }),
    audience: optionalText,
    credentialsIn: choice(CREDENTIALS_IN).meta({
      description:
        "How the token URL gets the client's ID and secret: as Basic authentication (`HEADER`, the default) or as form fields.",
    }),
  })
  .partial().shape;
const pair = { certificate: certificateInput, privateKey: privateKeyInput };

const byType = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("API_KEY"), name, value, location }),
    z.strictObject({ type: z.literal("BASIC"), name, username, password }),
    z.strictObject({ type: z.literal("HMAC"), name, value: value.optional(), location, encoding: encoding.optional() }),
    z.strictObject({ type: z.literal("OAUTH2"), name, ...client, ...grant }),
    z.strictObject({ type: z.literal("MTLS"), name, ...pair }),
  ],
  {
    error: (issue) =>
      issue.code === "invalid_union" ? `Expected one of: ${AUTH_CONFIG_TYPES.join(", ")}.` : undefined,
  },
);

export const createAuthConfigInput = z.preprocess(
  (body) =>
    body instanceof Object && "type" in body ? { ...body, type: respell(AUTH_CONFIG_TYPES, body.type) } : body,
  byType,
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
    ...client,
    ...grant,
    ...pair,
    revision: seenRevision,
  })
  .partial();

export const authConfigValues = z.strictObject({ value, username, password, clientSecret, ...pair }).partial();

export const revealedValues = z
  .object({
    value: z.string(),
    username: z.string(),
    password: z.string(),
    clientSecret: z.string(),
    privateKey: z.string(),
  })
  .partial();

/** Changing one of these is a rotation. */
export const VALUE_FIELDS: string[] = Object.keys(authConfigValues.shape);

export type AuthConfigValues = z.output<typeof authConfigValues>;
export type AuthConfigView = z.output<typeof authConfigSchema>;
export type NewAuthConfig = z.output<typeof newAuthConfigSchema>;
export type CreateAuthConfigInput = z.output<typeof createAuthConfigInput>;
export type UpdateAuthConfigInput = z.output<typeof updateAuthConfigInput>;
