import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { TenantContext } from "@/lib/accounts/access/context";
import { findWebhook } from "@/lib/configuration/webhooks/find-webhook";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";

export const SAMPLE_LANGUAGES = ["node", "python", "go", "ruby", "php"] as const;

const sample = z.object({
  language: z.enum(SAMPLE_LANGUAGES),
  name: z.string(),
  fileName: z.string(),
  command: z.string().meta({ description: "Starts it, once WEBHOOK_SECRET is set." }),
  code: z.string(),
});

export const samplesSchema = z
  .object({
    data: z
      .array(sample)
      .meta({ description: "Empty unless the profile is standard, plugin, automation or callback." }),
  })
  .meta({ id: "Samples" });

export type Sample = z.output<typeof sample>;

const SAMPLES: Omit<Sample, "code">[] = [
  { language: "node", name: "Node.js", fileName: "receiver.mjs", command: "node receiver.mjs" },
  { language: "python", name: "Python", fileName: "receiver.py", command: "python3 receiver.py" },
  { language: "go", name: "Go", fileName: "receiver.go", command: "go run receiver.go" },
  { language: "ruby", name: "Ruby", fileName: "receiver.rb", command: "ruby receiver.rb" },
  { language: "php", name: "PHP", fileName: "receiver.php", command: "php receiver.php" },
];

const SAMPLED_PROFILES = ["standard", "plugin", "automation", "callback"];

/** A sample's default for a variable is the next word in quotes on the line that first reads it. */
function withDefault(code: string, variable: string, value: string): string {
  return code.replace(new RegExp(`(?<=${variable}"?[^"\\n]* )"\\w+"`), () => JSON.stringify(value));
}

/** The files of examples/receivers, with this webhook's profile and brand as their defaults. Never a secret. */
export async function viewSamples({ db, tenant }: TenantContext, webhookId: string): Promise<{ data: Sample[] }> {
  const { profile, brand } = await findWebhook(db, tenant.id, webhookId);
  if (!SAMPLED_PROFILES.includes(profile)) return { data: [] };
  const filled = SAMPLES.map(async (sample) => {
    const code = await readFile(join(packageRoot(), "examples", "receivers", sample.fileName), "utf8");
    return { ...sample, code: withDefault(withDefault(code, "WEBHOOK_PROFILE", profile), "WEBHOOK_BRAND", brand) };
  });
  return { data: await Promise.all(filled) };
}
