import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { StartupError } from "@/lib/foundation/errors";
import { SETTING_NAMES } from "./parse-settings";

const FIRST_NAME_OF_A_LINE = /^[ \t]*(?:export[ \t]+)?(HOOKWRIGHT_\w+)([ \t]*=)?/gim;

/** The variables in a `.env` file, or none where there is no such file. */
export function readEnvFile(path: string): Record<string, string | undefined> {
  if (!existsSync(path)) return {};
  const text = readText(path).replace(/\r\n?/g, "\n");
  for (const [, name = "", equals] of text.matchAll(FIRST_NAME_OF_A_LINE)) {
    const meant = SETTING_NAMES.find((setting) => loosely(setting) === loosely(name));
    // Other names with our prefix may be your application's, such as HOOKWRIGHT_API_KEY.
    if (!meant || (meant === name && equals)) continue;
    throw new StartupError(`The line with ${name} in ${path} would have no effect. Write it as ${meant}=VALUE.`);
  }
  return parseEnv(text);
}

function loosely(name: string): string {
  return name.toUpperCase().replace(/S$/, "");
}

function readText(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new StartupError(`Can't read ${path}: ${(error as Error).message}. It must be a readable file in UTF-8.`);
  }
}
