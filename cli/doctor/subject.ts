import { resolve } from "node:path";
import type { Connection } from "@/lib/foundation/db/connection";
import { parseSettings } from "@/lib/foundation/settings/parse-settings";
import { readEnvFile } from "@/lib/foundation/settings/read-env-file";
import type { GivenSettings } from "@/lib/foundation/settings/settings";
import { NotChecked } from "./finding";

export type Variables = Record<string, string | undefined>;

/** The installation under examination. Each check leaves here what later ones build on. */
export interface Subject {
  variables(): Variables;
  database?: { url: string; client: Connection };
  isPooled?: boolean;
  hasSchema?: boolean;
}

/** As `loadSettings` reads them, which stops at the first that it can't use. */
export function readVariables(): Variables {
  const set = Object.entries(process.env).filter(([, value]) => value?.trim());
  return { ...readEnvFile(resolve(".env")), ...Object.fromEntries(set) };
}

/** The settings whose names match, with defaults for the rest, so that a bad one stops only the checks that need it. */
export function settingsOf(subject: Subject, names: RegExp, standIns: Variables = {}): GivenSettings {
  try {
    const wanted = Object.entries(subject.variables()).filter(([name]) => names.test(name));
    return parseSettings({ ...Object.fromEntries(wanted), ...standIns });
  } catch {
    throw new NotChecked("settings");
  }
}

/** For reading the database's settings whatever is wrong with the key, which they require. */
export const ANY_KEY: Variables = { HOOKWRIGHT_SECRET_KEY: "-".repeat(32) };

export function databaseOf({ database }: Subject): NonNullable<Subject["database"]> {
  if (!database) throw new NotChecked("database");
  return database;
}
