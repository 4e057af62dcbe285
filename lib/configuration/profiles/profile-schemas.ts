import { z } from "zod";
import {
  choice,
  listOf,
  profileName,
  RawJson,
  rawJson,
  requiredText,
  revision,
  seenRevision,
  text,
  wholeNumber,
  withoutRepeats,
} from "@/lib/foundation/schemas/fields";
import { DELIVERY_ERRORS } from "@/lib/wire/delivery-errors";
import { ALGORITHMS, DAY, KEY_ENCODINGS, SECRET_ENCODINGS, SIGNATURE_ENCODINGS } from "@/lib/wire/profiles/profile";
import { RETRY_LIMITS, RETRY_POLICY_NAMES } from "@/lib/wire/retry-policies";

const MAX_HEADERS = 20;
const MAX_ENVELOPE_BYTES = 4096;
const MAX_CAPTURE_LENGTH = 100_000;

const BODY_MEANING =
  '`"data"`, or an envelope such as `{"event": "{eventType}", "payload": "{data}"}`, also as JSON text.';

/** It becomes "data" or the envelope's JSON text, in which the order of its names survives. */
const body = z
  .custom<RawJson>((value) => value instanceof RawJson, "Required.")
  .meta({ description: BODY_MEANING })
  .transform(({ bytes }, context) => {
    const sent = Buffer.from(bytes).toString();
    const json = sent.startsWith('"') ? (JSON.parse(sent) as string).trim() : sent;
    if (/^(data|\{ *data *\})$/i.test(json)) return "data";
    if (Buffer.byteLength(json) > MAX_ENVELOPE_BYTES) context.addIssue(`At most ${MAX_ENVELOPE_BYTES / 1024} KiB.`);
    return json;
  });

const signature = z
  .strictObject({
    name: requiredText(20).regex(/^\w*$/, "Use letters, digits and _.").optional(),
    algorithm: choice(ALGORITHMS),
    // Spaces and line breaks are signed too.
    content: z.string().min(1).max(500).meta({ description: "What is signed, such as `{timestamp}.{body}`." }),
    encoding: choice(SIGNATURE_ENCODINGS),
    key: choice(KEY_ENCODINGS).meta({ description: "How the secret's text gives the key." }),
    format: requiredText(200).optional().meta({ description: "`{signature}` unless given." }),
    separator: z.string().min(1).max(10).optional().meta({
      description: "Stands between the signatures of several live secrets. Without it there is room for one.",
    }),
  })
  .meta({ id: "ProfileSignature" });

const signatures = listOf(signature, 1, 4);

/** A union would name no field of a bad one. */
const oneOrMoreSignatures = z.preprocess(
  (given: z.input<typeof signature> | z.input<typeof signature>[], context) => {
    const { error } = (Array.isArray(given) ? signatures : signature).safeParse(given, { reportInput: true });
    for (const issue of error?.issues ?? [])
      context.issues.push({ ...issue, message: undefined } as z.core.$ZodRawIssue);
    return given;
  },
  z.union([signature, signatures]),
);

const secretRules = z.strictObject({
  owner: z.enum(["webhook", "tenant"]),
  prefix: text(20).regex(/^[\w-]*$/, "Use letters, digits, _ and -."),
  bytes: wholeNumber(24, 64),
  encoding: choice(SECRET_ENCODINGS),
  revealable: z.boolean(),
  strict: z.boolean(),
});

const { delayCount, minDelaySeconds, maxDelaySeconds } = RETRY_LIMITS;

const rules = {
  overlapSeconds: wholeNumber(0, 30 * DAY),
  olderSecretStatuses: listOf(wholeNumber(400, 599), 0, 200).transform(withoutRepeats),
  timeoutSeconds: wholeNumber(1, 60),
  retryPolicy: choice(RETRY_POLICY_NAMES),
  retryDelays: listOf(wholeNumber(minDelaySeconds, maxDelaySeconds), 0, delayCount).nullable(),
  finalStatuses: listOf(wholeNumber(300, 599), 0, 300).transform(withoutRepeats),
  finalErrors: listOf(choice(DELIVERY_ERRORS), 0, 20).transform(withoutRepeats),
  disablesWhenGone: z.boolean(),
  storeResponse: z.boolean(),
  yieldsToReceiver: z.boolean(),
};

const optionalFields = z
  .strictObject({
    description: text(200),
    headers: z
      .record(requiredText(200), text(1000))
      .refine((given) => Object.keys(given).length <= MAX_HEADERS, `At most ${MAX_HEADERS} headers.`),
    signature: oneOrMoreSignatures.nullable(),
    secret: secretRules
      .extend({ owner: z.literal("webhook", "Only the automation profile signs with the tenant's secret.") })
      .partial()
      .nullable(),
    ...rules,
  })
  .partial();

export const createProfileInput = optionalFields.extend({ name: profileName, body });
export const putProfileInput = optionalFields.extend({ name: profileName.optional(), body });
export const updateProfileInput = putProfileInput.extend({ body: body.optional(), revision: seenRevision.optional() });

export const checkProfileInput = putProfileInput.extend({
  capture: z.strictObject({
    request: z.string().max(MAX_CAPTURE_LENGTH).meta({ description: "Its headers and then its body, as text." }),
    secret: requiredText(512).meta({ description: "What signed it. Of a key pair, either half." }),
    url: text(2048).optional().meta({ description: "Where it went, if that is signed and the request doesn't say." }),
  }),
});

const signatureView = z.object({
  name: z.string().optional(),
  algorithm: z.enum(ALGORITHMS),
  content: z.string(),
  encoding: z.enum(SIGNATURE_ENCODINGS),
  key: z.enum(KEY_ENCODINGS),
  format: z.string().optional(),
  separator: z.string().optional(),
});

export const profileSchema = z
  .object({
    name: z.string(),
    description: z.string(),
    builtIn: z.boolean(),
    body: rawJson.meta({ description: '`"data"`, or the envelope.' }),
    headers: z.record(z.string(), z.string()),
    signature: z.union([signatureView, z.array(signatureView)]).nullable(),
    secret: z
      .object({ ...secretRules.shape, prefix: z.string(), bytes: z.int(), encoding: z.enum(SECRET_ENCODINGS) })
      .nullable(),
    overlapSeconds: z.int(),
    olderSecretStatuses: z.array(z.int()),
    timeoutSeconds: z.int(),
    retryPolicy: z.enum(RETRY_POLICY_NAMES),
    retryDelays: z.array(z.int()).nullable(),
    finalStatuses: z.array(z.int()),
    finalErrors: z.array(z.string()),
    disablesWhenGone: z.boolean(),
    storeResponse: z.boolean(),
    yieldsToReceiver: z.boolean(),
    revision,
  })
  .meta({ id: "Profile" });

export const profileCheckSchema = z
  .object({
    matches: z.boolean(),
    problems: z.array(z.string()).meta({ description: "What is most likely wrong. Empty if it matches." }),
    signedText: z
      .string()
      .nullable()
      .meta({ description: "The start of what the profile signs, if it doesn't match." }),
    suggestion: signatureView
      .pick({ algorithm: true, content: true, encoding: true, key: true })
      .extend({ index: z.int().meta({ description: "Which of the profile's signatures, from 0." }) })
      .nullable()
      .meta({ description: "What does give the capture's signature." }),
    notes: z.array(z.string()).meta({ description: "How the capture differs otherwise, in its headers or its body." }),
  })
  .meta({ id: "ProfileCheck" });

export type CheckProfileInput = z.output<typeof checkProfileInput>;
export type ProfileView = z.output<typeof profileSchema>;
export type PutProfileInput = z.output<typeof putProfileInput>;
export type UpdateProfileInput = z.output<typeof updateProfileInput>;
