import { z } from "zod";
import { transformSource } from "@/lib/configuration/webhooks/webhook-schemas";
import { idOf, profileName, requiredText } from "@/lib/foundation/schemas/fields";

export const MAX_SHOWN_EVENT_BYTES = 64 * 1024;

export const previewTransformInput = z.strictObject({
  transform: transformSource,
  eventId: idOf("event").optional().meta({ description: "A stored event to run it on." }),
  eventType: requiredText(200).optional().meta({
    description: "Or a type of the catalogue, with its example. With neither, `hookwright.test`.",
  }),
  webhookId: idOf("webhook").optional().meta({ description: "The webhook whose headers its own may not clash with." }),
  profile: profileName.optional().meta({ description: "In place of that webhook's profile, or the tenant's default." }),
});

export const transformPreviewSchema = z
  .object({
    event: z
      .string()
      .nullable()
      .meta({
        description: `The function's argument as JSON, if its data has at most ${MAX_SHOWN_EVENT_BYTES / 1024} KiB.`,
      }),
    output: z
      .object({ body: z.string(), contentType: z.string(), headers: z.record(z.string(), z.string()) })
      .nullable()
      .meta({ description: "Null if the function failed, or skipped the event." }),
    error: z.object({ message: z.string(), line: z.int().nullable() }).nullable(),
    logs: z.array(z.string()).meta({ description: "What it passed to `console.log`." }),
  })
  .meta({ id: "TransformPreview" });

export type PreviewTransformInput = z.output<typeof previewTransformInput>;
export type TransformPreview = z.output<typeof transformPreviewSchema>;
