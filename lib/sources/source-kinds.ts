import { z } from "zod";
import { requiredText } from "@/lib/schemas/fields";

const secret = requiredText(1024).regex(/^\P{Cc}*$/u, "Can't contain a line break or another control character.");

const authToken = secret.refine(
  (text) => !/^AC[0-9a-f]{32}$/.test(text),
  "This is the Account SID. Give the auth token that stands beside it.",
);
const publicKey = secret.regex(
  /^[A-Za-z0-9+/]{43}=?$/,
  "Expected the account's public key: 32 bytes in base64, which is 44 characters. It isn't the API key.",
);
const username = secret.regex(/^[^:]*$/, "A user name can't contain a colon.");
const signingSecret = secret.regex(/^whsec_\S+$/, "Expected the endpoint's signing secret, which starts with whsec_.");

/** What a source of each adapter is configured with. */
export const SOURCE_KINDS = {
  twilio: { category: "messaging", title: "Twilio", credentials: z.strictObject({ authToken }) },
  telnyx: { category: "messaging", title: "Telnyx", credentials: z.strictObject({ publicKey }) },
  bandwidth: { category: "messaging", title: "Bandwidth", credentials: z.strictObject({ username, password: secret }) },
  whatsapp: {
    category: "messaging",
    title: "WhatsApp",
    credentials: z.strictObject({ appSecret: secret, verifyToken: secret }),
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
