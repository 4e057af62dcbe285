import { Command, Option } from "commander";
import { version } from "@/package.json";
import type { SyncOptions } from "./event-types/sync";
import type { ExportOptions } from "./import/export-file";
import type { ImportOptions } from "./import/import-file";
import { limitHeap } from "./limit-heap";
import type { ListenOptions } from "./listen/listen";
import type { KeyOptions } from "./one-off-commands";
import { reportFailure } from "./report-failure";
import type { RoleOptions } from "./run-role";
import type { SetupOptions } from "./setup";
import type { StartOptions } from "./supervisor/start";

// Each command imports its own code, so that a process holds only what it runs.
const oneOff = () => import("./one-off-commands");
const userCommands = () => import("./user-commands");

const dev = new Option("--dev", "reload when the source changes").hideHelp();
const supervised = new Option("--supervised", "migrate first, and report to `start`").hideHelp();
const url = new Option("--url <url>", "where Hookwright is (default: the installation on this machine)");
const platformKey = new Option(
  "--key <key>",
  "a platform key, not needed on Hookwright's own machine (default: HOOKWRIGHT_API_KEY)",
);

const program = new Command("hookwright")
  .description("A self-hosted webhook platform on PostgreSQL. Settings come from the environment or ./.env.")
  .version(version)
  .showHelpAfterError("Add --help to see the usage.");

program
  .command("start")
  .description("run everything: a private PostgreSQL unless DATABASE_URL is set, migrations, web and worker")
  .addOption(dev)
  .addOption(new Option("--parent <pid>", "stop when that process is gone").argParser(Number).hideHelp())
  .action(async (options: StartOptions) => (await import("./supervisor/start")).start(options));
program
  .command("web")
  .description("serve the API and the console")
  .addOption(dev)
  .addOption(supervised)
  .action(async (options: RoleOptions) => (await import("./web/run-web")).runWeb(options));
program
  .command("worker")
  .description("send deliveries")
  .addOption(supervised)
  .action(async (options: RoleOptions) => (await import("./run-worker")).runWorker(options));
program
  .command("migrate")
  .description("bring the database up to this version")
  .action(async () => (await oneOff()).migrateDatabase());
program
  .command("rekey")
  .description("re-encrypt everything with HOOKWRIGHT_SECRET_KEY, while Hookwright runs")
  .option("--despite-damage", "finish even if there are values that no key opens")
  .addHelpText(
    "after",
    "\nFirst restart every process with the new key, and the old one in HOOKWRIGHT_OLD_SECRET_KEYS.",
  )
  .action(async (options: { despiteDamage?: boolean }) => (await import("./rekey")).rekeyDatabase(options));
program
  .command("doctor")
  .description("check the database, pooler, clock, key, workers, mail and public URL, and change nothing")
  .addHelpText("after", "\nExit codes: 0 no check failed, 1 one or more did.")
  .action(async () => {
    process.exitCode = await (await import("./doctor/doctor")).doctor();
  });
program
  .command("setup")
  .description("make the operator and a platform key with no browser; safe to run again")
  .requiredOption("--email <address>", "the operator's e-mail address")
  .option("--name <name>", "the operator's name (default: the address up to its @)")
  .option("--tenant <slug>", "also make a first tenant, which the operator owns")
  .option("--password-file <file>", "their password, or - for standard input (default: HOOKWRIGHT_SETUP_PASSWORD)")
  .option("--key-file <file>", "your own platform key, or - for standard input (default: HOOKWRIGHT_SETUP_KEY)")
  .addHelpText(
    "after",
    "\nWithout a key, one is made and printed once. Without a password or single sign-on, a link is.",
  )
  .action(async (options: SetupOptions) => (await import("./setup")).setUp(options));

program
  .command("key")
  .description("manage API keys")
  .command("create")
  .description("print a new API key")
  .addOption(new Option("--platform", "a key that makes tenants and acts in any of them").conflicts("tenant"))
  .option("--tenant <name>", "a key for this one tenant: its slug, its id or external:ID")
  .option("--name <name>", "what the console calls the key", "Command line")
  .action(async (options: KeyOptions, command: Command) => (await oneOff()).createKey(options, command));

const user = program.command("user").description("help somebody who can't sign in");
user
  .command("reset-password")
  .description("print a one-time link at which a user sets a new password")
  .argument("<email>")
  .action(async (email: string) => (await oneOff()).resetPassword(email));
user
  .command("sign-in-link")
  .description("print a one-time link that signs a user in, with no password and no provider")
  .argument("<email>")
  .action(async (email: string) => (await userCommands()).printSignInLink(email));
user
  .command("reset-second-factor")
  .description("remove a user's second factor, and sign them out")
  .argument("<email>")
  .action(async (email: string) => (await userCommands()).resetSecondFactor(email));
user
  .command("remove-password")
  .description("remove a user's password and second factor, so that single sign-on links the account without them")
  .argument("<email>")
  .action(async (email: string) => (await userCommands()).removePassword(email));
user
  .command("change-email")
  .description("give a user another address, for signing in, invitations and notices")
  .argument("<email>")
  .argument("<new-email>")
  .action(async (email: string, newEmail: string) => (await userCommands()).changeEmail(email, newEmail));
user
  .command("unlink")
  .description("forget who a user is at the single sign-on provider, and sign them out")
  .argument("[email]")
  .option("--all", "everybody, after a change of provider")
  .action(async (email: string | undefined, options: { all?: boolean }, command: Command) =>
    (await userCommands()).unlink(email, options, command),
  );

program
  .command("event-types")
  .description("manage the event types that every tenant sees")
  .command("sync")
  .description("make them those of a file, and print what changes")
  .argument("<file>", "JSON or YAML: {eventTypes: [...]}, or an OpenAPI 3.1 document with webhooks")
  .option("--dry-run", "check the file and print what would change, but change nothing")
  .addOption(url)
  .addOption(platformKey)
  .action(async (file: string, options: SyncOptions) => (await import("./event-types/sync")).sync(file, options));

program
  .command("import")
  .description("make the webhooks of a file, and their tenants, and report those that exist and differ")
  .argument("<file>", "CSV or JSON Lines: tenant, code, url, events, profile, secret [status, description, tenantName]")
  .option("--dry-run", "check the file and print what would be made, but change nothing")
  .option("--generate-secrets", "make the secrets that rows lack, and write them to a file that only you can read")
  .option("--secrets-file <file>", "where they go (default: <file>.secrets.jsonl)")
  .addOption(url)
  .addOption(platformKey)
  .addHelpText("after", "\nExit codes: 0 done, 1 failed or interrupted, 2 the file is wrong, 3 done, and some differ.")
  .action(async (file: string, options: ImportOptions) => {
    process.exitCode = await (await import("./import/import-file")).importFile(file, options);
  });
program
  .command("export")
  .description("write every tenant's webhooks as CSV that import reads, without secrets")
  .option("--output <file>", "write to a file that only you can read (default: standard output)")
  .addOption(url)
  .addOption(platformKey)
  .action(async (options: ExportOptions) => (await import("./import/export-file")).exportFile(options));

program
  .command("listen")
  .description("for development: relay a test inbox's requests, unchanged, to a local server")
  .requiredOption("--forward <url>", "the local server, such as http://localhost:4000/webhooks")
  .option("--webhook <id-or-code>", "a webhook with a test inbox (default: the only one, made if there is none)")
  .addOption(url)
  .option("--key <key>", "an API key, not needed on Hookwright's own machine (default: HOOKWRIGHT_API_KEY)")
  .option("--tenant <name>", "the tenant, if there are several to choose from")
  .action(async (options: ListenOptions) => (await import("./listen/listen")).listen(options));

limitHeap();
// Exits outright: Next.js leaves timers and watchers behind.
process.exit(await program.parseAsync().then(() => process.exitCode, reportFailure));
