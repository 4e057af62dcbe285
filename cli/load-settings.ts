import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { StartupError } from "@/lib/foundation/errors";
import { parseSettings } from "@/lib/foundation/settings/parse-settings";
import { readEnvFile } from "@/lib/foundation/settings/read-env-file";
import type { GivenSettings } from "@/lib/foundation/settings/settings";

/** The environment, with ./.env supplying what it leaves unset. */
export function loadSettings(): GivenSettings {
  for (const [name, value] of Object.entries(readEnvFile(resolve(".env")))) {
    if (process.env[name]?.trim() || !value?.trim()) continue;
    process.env[name] = value.trim();
    if (name === "NODE_EXTRA_CA_CERTS") trustAuthorities(value.trim());
  }
  return parseSettings(process.env);
}

/** Node reads that variable only as it starts, which is before .env is read. */
function trustAuthorities(file: string): void {
  try {
    setDefaultCACertificates([...getCACertificates(), readFileSync(file, "utf8")]);
  } catch (error) {
    throw new StartupError(`NODE_EXTRA_CA_CERTS must name a file of PEM certificates: ${(error as Error).message}`);
  }
}
