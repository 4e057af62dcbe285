import { Command, Option } from "commander";
import { version } from "@/package.json";
import { listen } from "./listen/listen";
import { createKey, migrateDatabase, resetPassword } from "./one-off-commands";
import { reportFailure } from "./report-failure";
import { runWorker } from "./run-worker";
import { start } from "./supervisor/start";
import { runWeb } from "./web/run-web";

const dev = new Option("--dev", "reload when the source changes").hideHelp();
const supervised = new Option("--supervised", "migrate first, and report to `start`").hideHelp();

const program = new Command("hookwright")
  .description("A self-hosted webhook platform on PostgreSQL. Settings come from the environment or ./.env.")
  .version(version)
  .showHelpAfterError("Add --help to see the usage.");

program
  .command("start")
  .description("run everything: a private PostgreSQL unless DATABASE_URL is set, migrations, web and worker")
  .addOption(dev)
  .action(start);
program.command("web").description("serve the API and the console").addOption(dev).addOption(supervised).action(runWeb);
program.command("worker").description("send deliveries").addOption(supervised).action(runWorker);
program.command("migrate").description("bring the database up to this version").action(migrateDatabase);

program
  .command("key")
  .description("manage API keys")
  .command("create")
  .description("print a new API key")
  .addOption(new Option("--platform", "a key that makes tenants and acts in any of them").conflicts("tenant"))
  .option("--tenant <slug>", "a key for this one tenant")
  .option("--name <name>", "what the console calls the key", "Command line")
  .action(createKey);

program
  .command("user")
  .description("manage users")
  .command("reset-password")
  .description("print a one-time link at which a user sets a new password")
  .argument("<email>")
  .action(resetPassword);

program
  .command("listen")
  .description("for development: relay a test inbox's requests, unchanged, to a local server")
  .requiredOption("--forward <url>", "the local server, such as http://localhost:4000/webhooks")
  .option("--webhook <id-or-code>", "a webhook with a test inbox (default: the only one, made if there is none)")
  .option("--url <url>", "where Hookwright is (default: the installation on this machine)")
  .option("--key <key>", "an API key, not needed on Hookwright's own machine (default: HOOKWRIGHT_API_KEY)")
  .option("--tenant <slug>", "the tenant, if there are several to choose from")
  .action(listen);

// Exits outright: Next.js leaves timers and watchers behind.
process.exit(await program.parseAsync().then(() => 0, reportFailure));
