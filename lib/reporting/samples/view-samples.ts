import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { TenantContext } from "@/lib/accounts/access/context";
import { findWebhook } from "@/lib/configuration/webhooks/find-webhook";
import { packageRoot } from "@/lib/foundation/settings/package-root";
import { PROFILES } from "@/lib/wire/profiles";
import type { Sample } from "./sample-schemas";

const SAMPLES: Omit<Sample, "code">[] = [
  { language: "node", name: "Node.js", fileName: "receiver.mjs", command: "node receiver.mjs" },
  { language: "python", name: "Python", fileName: "receiver.py", command: "python3 receiver.py" },
  { language: "go", name: "Go", fileName: "receiver.go", command: "go run receiver.go" },
  { language: "ruby", name: "Ruby", fileName: "receiver.rb", command: "ruby receiver.rb" },
  { language: "php", name: "PHP", fileName: "receiver.php", command: "php receiver.php" },
];

/** A sample's default for a variable is the next word in quotes on the line that first reads it. */
function withDefault(code: string, variable: string, value: string): string {
  return code.replace(new RegExp(`(?<=${variable}"?[^"\\n]* )"\\w+"`), () => JSON.stringify(value));
}

/** The files of examples/receivers, with this webhook's profile and brand as their defaults. Never a secret. */
export async function viewSamples({ db, tenant }: TenantContext, webhookId: string): Promise<{ data: Sample[] }> {
  const { profile, brand } = await findWebhook(db, tenant.id, webhookId);
  if (!PROFILES[profile].secret) return { data: [] };
  const filled = SAMPLES.map(async (sample) => {
    const code = await readFile(join(packageRoot(), "examples", "receivers", sample.fileName), "utf8");
    return { ...sample, code: withDefault(withDefault(code, "WEBHOOK_PROFILE", profile), "WEBHOOK_BRAND", brand) };
  });
  return { data: await Promise.all(filled) };
}
