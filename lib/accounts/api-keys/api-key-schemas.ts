import { z } from "zod";
import { SCOPES } from "@/lib/accounts/access/permissions";
import { choice, idOf, listOf, requiredText, timestamp, withoutRepeats } from "@/lib/foundation/schemas/fields";

export const KEY_PREFIX = "hw_sk_";

export const apiKeySchema = z
  .object({
    id: idOf("apiKey"),
    name: z.string(),
    prefix: z.string().meta({ description: "The key's first characters, to recognise it by." }),
    scopes: z.array(z.string().meta({ enum: [...SCOPES] })),
    madeInPortal: z.boolean().meta({ description: "Such a key can do no more than the session that made it." }),
    revokedAt: timestamp.nullable(),
    createdAt: timestamp,
  })
  .meta({ id: "ApiKey" });

export const newApiKeySchema = apiKeySchema
  .extend({ key: z.string().meta({ description: "Shown only in this reply." }) })
  .meta({ id: "NewApiKey" });

export const createPlatformKeyInput = z.strictObject({ name: requiredText(100).default("Unnamed key") });

export const createApiKeyInput = createPlatformKeyInput.extend({
  scopes: listOf(choice(SCOPES), 1, 10)
    .transform(withoutRepeats)
    .optional()
    .meta({ description: "All that the caller has, unless given." }),
});

const KEY_ADVICE = `Make one with: echo "${KEY_PREFIX}$(openssl rand -hex 24)"`;

/** Catches what people type: plain words, repeats, and runs along the alphabet. Chance all but never makes those. */
function looksRandom(text: string): boolean {
  const kinds = [/[a-z]/, /[A-Z]/, /\d/].filter((kind) => kind.test(text));
  const steps = new Set(Array.from(text.slice(1), (next, index) => next.charCodeAt(0) - text.charCodeAt(index)));
  return kinds.length >= 2 && steps.size >= 10 && !/(.{10}).*\1/.test(text);
}

/** A key that its owner chose. It is stored under a fast hash and guesses aren't limited, so it has to be random. */
export const broughtKey = z
  .string()
  .trim()
  .regex(new RegExp(`^${KEY_PREFIX}[\\w+/=-]{32,200}$`), {
    error: `Expected ${KEY_PREFIX} and then 32 to 200 random characters, in hex or base64. ${KEY_ADVICE}`,
    abort: true,
  })
  .refine((key) => looksRandom(key.slice(KEY_PREFIX.length)), `This key could be guessed. ${KEY_ADVICE}`);

export type CreateApiKeyInput = z.output<typeof createApiKeyInput>;
