import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { StartupError } from "@/lib/foundation/errors";

/** The variables in a `.env` file, or none where there is no such file. */
export function readEnvFile(path: string): Record<string, string | undefined> {
  if (!existsSync(path)) return {};
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
    return parseEnv(text.replace(/\r\n?/g, "\n"));
  } catch (error) {
    throw new StartupError(`Can't read ${path}: ${(error as Error).message}. It must be a readable file in UTF-8.`);
  }
}
