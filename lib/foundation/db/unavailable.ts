/** How long a caller who can be told 503 is kept waiting behind a database that doesn't answer. */
export const DATABASE_TIMEOUT_MS = 5000;

export function fault(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}

/** It counts as an unavailable database. */
export function databaseTimeout(): Error {
  return fault("ETIMEDOUT", "The database has stopped answering.");
}

/** PgBouncer calls every refusal a protocol violation, which would pass for an outage and be waited out. */
const POOLER_REFUSALS: [message: RegExp, code: string][] = [
  [/authentication failed|no such user|login rejected/i, "28P01"],
  [/no such database|database ".*" does not exist/, "3D000"],
  [/SSL required/, "28000"],
  [/unsupported startup parameter/, "ERR_POOLER_OPTIONS"],
  [/not allowed in statement pooling mode/, "ERR_POOLER_STATEMENTS"],
];

/** Gives a pooler's lasting refusal the code of its cause. */
export function withOwnCode(error: unknown): unknown {
  if (!(error instanceof Error) || (error as NodeJS.ErrnoException).code !== "08P01") return error;
  const [, code = "08P01"] = POOLER_REFUSALS.find(([message]) => message.test(error.message)) ?? [];
  return Object.assign(error, { code });
}

/** For reads alone: the statement goes on, so a write could still commit. */
export function withTimeout<Result>(reading: Promise<Result>): Promise<Result> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(databaseTimeout()), DATABASE_TIMEOUT_MS);
  return Promise.race([reading, late]).finally(() => clearTimeout(timer));
}

const SOCKET_CODES = /^(ECONN(REFUSED|RESET|ABORTED)|ETIMEDOUT|EPIPE|ENOENT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)$/;
// Connection faults, lack of resources, a cancelled statement, shutdown or start-up, and a server that has become a read-only standby.
const SQL_STATES = /^(08...|53...|57014|57P0[123]|25006)$/;
// Unreachable, timed out, connection closed, no connection free, and a transaction that couldn't start or end in time.
const PRISMA_CODES = /^P(1001|1002|1008|1017|2024|2028|2037)$/;
const ADAPTER_KINDS = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$/;

interface Failure {
  code?: unknown;
  originalCode?: unknown;
  kind?: unknown;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

/** Whether the database, rather than the statement, is at fault, so that the same call may work later. */
export function isDatabaseUnavailable(error: unknown): boolean {
  if (typeof error !== "object" || error === null) return false;
  const failure = error as Failure;
  const code = String(failure.originalCode ?? failure.code);
  return (
    SOCKET_CODES.test(code) ||
    SQL_STATES.test(code) ||
    PRISMA_CODES.test(code) ||
    ADAPTER_KINDS.test(String(failure.kind)) ||
    isDatabaseUnavailable(failure.cause ?? failure.meta?.driverAdapterError)
  );
}
