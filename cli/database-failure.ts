import type { DirectFailure } from "@/lib/foundation/db/route";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { StartupError } from "@/lib/foundation/errors";
import { placeOf } from "@/lib/foundation/settings/database-url";

const ADVICE: [code: RegExp, advice: string][] = [
  [/^28/, "Check the user name and password in DATABASE_URL, and the server's pg_hba.conf."],
  [/^3D000$/, "Make that database with `createdb`, or correct its name in DATABASE_URL."],
  [/^42501$/, "Hookwright's database user needs CREATE on the database, and must own the schemas that it makes there."],
  [
    /^ERR_POOLER_OPTIONS$/,
    "The pooler takes no options. Remove them from DATABASE_URL and PGOPTIONS, and use ALTER ROLE … SET instead.",
  ],
  [/^ERR_POOLER_STATEMENTS$/, "Put the pooler in transaction or session mode."],
  [
    /^ERR_NO_TLS_BINDING$/,
    "Turn it on at the server, or remove channel_binding from DATABASE_URL: few poolers offer it.",
  ],
  [/^ERR_NO_TLS/, "Turn it on at the server, or ask for less in DATABASE_URL."],
  [/ALTNAME/, "Use a host name that the certificate has in DATABASE_URL, or sslmode=verify-ca."],
  [
    /CERT|TLS|SSL|SIGNATURE|CRL|EPROTO/,
    "Name the server's authority in sslrootcert, or check sslmode in DATABASE_URL.",
  ],
  [/^E(ACCES|NOTDIR|INVAL)$/, "Check the host in DATABASE_URL, and that this user may reach it."],
  [/^ERR_SASL$/, "Check the password and channel_binding in DATABASE_URL."],
];

/** Turns a failure that the operator can mend into one that says how. Any other is returned as it came. */
export function explainDatabaseFailure(error: unknown, databaseUrl: string): unknown {
  if (!(error instanceof Error) || error instanceof StartupError) return error;
  if (isDatabaseUnavailable(error)) return new StartupError(unreachableAdvice(error, databaseUrl));
  const { code = "" } = error as NodeJS.ErrnoException;
  // Any other error that ends a session comes as it starts, from a setting that the server won't take.
  const isFatal = "severity" in error && error.severity === "FATAL";
  const advice =
    ADVICE.find(([pattern]) => pattern.test(code))?.[1] ?? (isFatal && "Check the options in DATABASE_URL.");
  return advice ? new StartupError(describe(error, databaseUrl, "use", `: ${error.message}`, advice)) : error;
}

export function unreachableAdvice(error: unknown, databaseUrl: string): string {
  const { message, code } = error as NodeJS.ErrnoException;
  const advice = "Check that it is running and that DATABASE_URL names it.";
  return describe(error, databaseUrl, "reach", ` (${message || code})`, advice);
}

/** Names whichever of the two URLs failed. */
function describe(error: unknown, databaseUrl: string, verb: string, cause: string, advice: string): string {
  const { directPlace } = error as Partial<DirectFailure>;
  const fix = directPlace ? advice.replaceAll("DATABASE_URL", "DATABASE_DIRECT_URL") : advice;
  return `Can't ${verb} PostgreSQL at ${directPlace ?? placeOf(databaseUrl)}${cause}. ${fix}`;
}
