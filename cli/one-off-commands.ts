import type { Command } from "commander";
import { createKeyFromCli } from "@/lib/accounts/api-keys/create-key-from-cli";
import { createResetLinkFromCli } from "@/lib/accounts/users/create-reset-link";
import type { GivenSettings, Settings } from "@/lib/foundation/settings/settings";
import type { Services } from "@/lib/runtime/services";
import { explainDatabaseFailure } from "./database-failure";
import { loadSettings } from "./load-settings";
import { openCheckedServices } from "./open-services";
import { upgradeDatabase } from "./upgrade-database";
import { withDatabase } from "./with-database";

export interface KeyOptions {
  platform?: boolean;
  tenant?: string;
  name: string;
}

export async function migrateDatabase(): Promise<void> {
  await runOnce(loadSettings(), upgradeDatabase);
  console.log("The database is up to date.");
}

export async function createKey({ platform, tenant, name }: KeyOptions, command: Command): Promise<void> {
  const tenantName = tenant?.trim() || null;
  if (!platform && !tenantName) command.error("error: say which kind of key: --platform or --tenant <name>");
  await printResult((services) => createKeyFromCli(services, { tenantName, name }));
}

export async function resetPassword(email: string): Promise<void> {
  await printResult((services) => createResetLinkFromCli(services, email));
}

export function printResult(produce: (services: Services) => Promise<string>): Promise<void> {
  return withServices(async (services) => console.log(await produce(services)));
}

export async function withServices(use: (services: Services) => Promise<void>): Promise<void> {
  const given = loadSettings();
  await runOnce(given, async (settings) => {
    // The private database is Hookwright's to look after, so a command works on it before the first `start`.
    const services = await openCheckedServices(settings, "cli", given.databaseUrl === null);
    try {
      await use(services);
    } finally {
      await services.close();
    }
  });
}

function runOnce(given: GivenSettings, command: (settings: Settings) => Promise<void>): Promise<void> {
  return withDatabase(given, (settings) =>
    command(settings).catch((error: unknown) => {
      throw explainDatabaseFailure(error, settings.databaseUrl);
    }),
  );
}
