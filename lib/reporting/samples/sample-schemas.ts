import { z } from "zod";

export const SAMPLE_LANGUAGES = ["node", "python", "go", "ruby", "php"] as const;

const sample = z.object({
  language: z.enum(SAMPLE_LANGUAGES),
  name: z.string(),
  fileName: z.string(),
  command: z.string().meta({ description: "Starts it, once WEBHOOK_SECRET is set." }),
  code: z.string(),
});

export const samplesSchema = z
  .object({ data: z.array(sample).meta({ description: "Empty for a profile that isn't signed." }) })
  .meta({ id: "Samples" });

export type Sample = z.output<typeof sample>;
