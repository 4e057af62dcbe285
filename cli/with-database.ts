import { accessSync, constants, mkdirSync } from "node:fs";
import { StartupError } from "@/lib/foundation/errors";
import type { GivenSettings, Settings } from "@/lib/foundation/settings/settings";
import { holdPrivateDatabase, type HoldOptions } from "./private-database/hold-private-database";
import { privateConnections } from "./process-counts";
import { secretKeyIn } from "./secret-key-file";

/** Runs `use` with complete settings. Without DATABASE_URL, the private PostgreSQL is kept running meanwhile. */
export async function withDatabase<T>(
  { dataDir, databaseUrl, secretKey, processes, ...rest }: GivenSettings,
  use: (settings: Settings) => Promise<T>,
  options?: HoldOptions,
): Promise<T> {
  if (databaseUrl && secretKey) return use({ ...rest, databaseUrl, secretKey });
  prepareDataFolder(dataDir);
  secretKey ??= secretKeyIn(dataDir);
  const database = await holdPrivateDatabase(dataDir, { ...options, maxConnections: privateConnections(processes) });
  try {
    return await use({ ...rest, databaseUrl: database.url, secretKey });
  } finally {
    await database.release();
  }
}

function prepareDataFolder(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.R_OK | constants.W_OK | constants.X_OK);
  } catch (error) {
    throw new StartupError(
      `Can't use the data folder: ${(error as Error).message}. Set HOOKWRIGHT_DATA_DIR to a folder that you can write to.`,
    );
  }
}
