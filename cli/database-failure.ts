import pg from "pg";
import { isDatabaseUnavailable } from "@/lib/db/unavailable";
import { StartupError } from "@/lib/runtime/startup-error";

const ADVICE: [code: RegExp, advice: string][] = [
  [/^28/, "Check the user name and password in DATABASE_URL, and the server's pg_hba.conf."],
  [/^3D000$/, "Make that database with `createdb`, or correct its name in DATABASE_URL."],
  [/^42501$/, "Hookwright's database user needs CREATE on the database, and must own the schemas that it makes there."],
  [/CERT|TLS|SSL|SIGNATURE/, "Name the server's authority in NODE_EXTRA_CA_CERTS, or check sslmode in DATABASE_URL."],
  // Where node-postgres gives no code, the message is matched.
  [/^SASL: /, "Put the password in DATABASE_URL."],
];

/** Turns a failure that the operator can mend into one that says how. Any other is returned as it came. */
export function explainDatabaseFailure(error: unknown, databaseUrl: string): unknown {
  if (!(error instanceof Error) || error instanceof StartupError) return error;
  if (isDatabaseUnavailable(error)) return new StartupError(unreachableAdvice(error, databaseUrl));
  const code = (error as NodeJS.ErrnoException).code ?? error.message;
  const advice = ADVICE.find(([pattern]) => pattern.test(code))?.[1];
  return advice
    ? new StartupError(`Can't use PostgreSQL at ${place(databaseUrl)}: ${error.message}. ${advice}`)
    : error;
}

export function unreachableAdvice(error: unknown, databaseUrl: string): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return `Can't reach PostgreSQL at ${place(databaseUrl)} (${message || code}). Check that it is running and that DATABASE_URL names it.`;
}

function place(databaseUrl: string): string {
  const { host, port } = new pg.Client(databaseUrl);
  return `${host}:${port}`;
}
