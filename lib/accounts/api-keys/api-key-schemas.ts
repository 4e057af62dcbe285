import { z } from "zod";
import { SCOPES } from "@/lib/accounts/access/permissions";
import { choice, idOf, listOf, requiredText, timestamp, withoutRepeats } from "@/lib/foundation/schemas/fields";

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

export type CreateApiKeyInput = z.output<typeof createApiKeyInput>;
