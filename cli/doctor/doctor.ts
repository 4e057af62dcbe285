import { setTimeout as sleep } from "node:timers/promises";
import { discoverProvider, redirectUri } from "@/lib/accounts/sso/discovery";
import { explainDatabaseFailure } from "../database-failure";
import { loadSettings } from "../load-settings";
import { checkConnections, checkPooler, checkPrivileges, checkSchema, checkServer } from "./database-checks";
import { failure, NotChecked, ok, warning, type Finding } from "./finding";
import { checkMail } from "./mail-check";
import { checkClocks, checkKey, checkWorkers } from "./process-checks";
import { readVariables, settingsOf, type Subject, type Variables } from "./subject";
import { checkInternalUrl, checkPublicUrl } from "./url-checks";

const CHECK_SECONDS = 15;

/** Null where there is nothing to check. */
type Check = (subject: Subject) => Promise<Finding | null>;

async function checkSingleSignOn(subject: Subject): Promise<Finding | null> {
  const { oidc, publicUrl } = settingsOf(subject, /^(HOOKWRIGHT_OIDC_|HOOKWRIGHT_PUBLIC_URL$|PORT$)/);
  if (!oidc) return null;
  const { issuer } = await discoverProvider(oidc);
  return ok(`${issuer} answers. It must have the redirect URI ${redirectUri(publicUrl)}.`);
}

/** In order: a check builds on those before it. */
const CHECKS: Record<string, Check> = {
  database: checkServer,
  pooler: checkPooler,
  privileges: checkPrivileges,
  schema: checkSchema,
  connections: checkConnections,
  clock: checkClocks,
  key: checkKey,
  workers: checkWorkers,
  mail: checkMail,
  "public URL": checkPublicUrl,
  "internal URL": checkInternalUrl,
  "single sign-on": checkSingleSignOn,
};

/** Prints a line for each check, and answers with the exit code. */
export async function doctor(): Promise<number> {
  let exitCode = 0;
  function print(name: string, { status, text }: Finding): void {
    if (status === "failure") exitCode = 1;
    // Some of the words are other servers'.
    console.log(`${status.padEnd(9)}${name.padEnd(16)}${text.replace(/[\s\p{Cc}]+/gu, " ")}`);
  }
  try {
    loadSettings();
    print("settings", ok("All are well-formed."));
  } catch (error) {
    print("settings", failure((error as Error).message));
  }
  for await (const [name, finding] of examine(readVariables)) print(name, finding);
  return exitCode;
}

export async function* examine(variables: () => Variables): AsyncGenerator<[name: string, Finding]> {
  const subject: Subject = { variables };
  for (const [name, check] of Object.entries(CHECKS)) {
    const late = failure(
      `No answer came in ${CHECK_SECONDS} s. Check that its server is up, and that no firewall drops the traffic.`,
    );
    const finding = await Promise.race([
      check(subject).catch((error: unknown) => findingOf(error, subject)),
      sleep(CHECK_SECONDS * 1000, late, { ref: false }),
    ]);
    if (finding) yield [name, finding];
  }
  await subject.database?.client.end();
}

function findingOf(error: unknown, { database }: Subject): Finding {
  if (error instanceof NotChecked) return warning(error.message);
  if ((error as NodeJS.ErrnoException).code === "57014") {
    return failure(
      "PostgreSQL didn't answer in time. Look in pg_stat_activity for a session that holds a lock on Hookwright's tables.",
    );
  }
  return failure(((database ? explainDatabaseFailure(error, database.url) : error) as Error).message);
}
