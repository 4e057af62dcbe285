import { z } from "zod";
import { requiredText } from "@/lib/foundation/schemas/fields";

const MAX_LENGTH = 1024;
const ONE_LINE = [/^\P{Cc}*$/u, "Can't contain a line break or another control character."] as const;

/** One that a provider issues. It has no spaces, so those around it came with the pasting. */
const secret = requiredText(MAX_LENGTH).regex(...ONE_LINE);

/** One that a person chooses, of which spaces can be a part. Only line breaks around it are dropped. */
const chosenSecret = z
  .string()
  .overwrite((typed) => typed.replace(/^[\r\n]+|(?<![\r\n])[\r\n]+$/g, ""))
  .max(MAX_LENGTH)
  .regex(/\S/, "Can't be empty.")
  .regex(...ONE_LINE);

const authToken = secret.refine(
  (text) => !/^AC[0-9a-f]{32}$/.test(text),
  "This is the Account SID. Give the auth token that stands beside it.",
);
const sharedKey = secret
  .refine((text) => !text.startsWith("webhooks_sharedkey_"), "This is the shared key's id. Give its secret.")
  .optional()
  .meta({ description: "The secret of the shared key, if Twilio signs with one." });
const publicKey = secret.regex(
  /^[A-Za-z0-9+/]{43}=?$/,
  "Expected the account's public key: 32 bytes in base64, which is 44 characters. It isn't the API key.",
);
const username = chosenSecret.regex(/^[^:]*$/, "A user name can't contain a colon.");
const signingSecret = secret.regex(/^whsec_\S+$/, "Expected the endpoint's signing secret, which starts with whsec_.");

/** What a source of each adapter is configured with. */
export const SOURCE_KINDS = {
  twilio: { category: "messaging", title: "Twilio", credentials: z.strictObject({ authToken, sharedKey }) },
  telnyx: { category: "messaging", title: "Telnyx", credentials: z.strictObject({ publicKey }) },
  bandwidth: {
    category: "messaging",
    title: "Bandwidth",
    credentials: z.strictObject({ username, password: chosenSecret }),
  },
  whatsapp: {
    category: "messaging",
    title: "WhatsApp",
    credentials: z.strictObject({ appSecret: secret, verifyToken: chosenSecret }),
  },
  stripe: { category: "payments", title: "Stripe", credentials: z.strictObject({ signingSecret }) },
  signed: { category: "plugin", title: "Plugin", credentials: z.strictObject({}) },
} as const;

export type AdapterName = keyof typeof SOURCE_KINDS;
export type CredentialsOf<Name extends AdapterName> = z.output<(typeof SOURCE_KINDS)[Name]["credentials"]>;

export const ADAPTER_NAMES = Object.keys(SOURCE_KINDS) as AdapterName[];

/** As it stands in a source's URL: `messaging/twilio`. */
export function adapterPath(adapter: AdapterName): string {
  return `${SOURCE_KINDS[adapter].category}/${adapter}`;
}

/** The adapter that was typed, with or without its category and in any letter case. Anything else comes back as it was. */
export function respellAdapter(typed: unknown): unknown {
  const wanted = typeof typed === "string" && typed.trim().toLowerCase();
  return ADAPTER_NAMES.find((name) => name === wanted || adapterPath(name) === wanted) ?? typed;
}
