/** How long a caller who can be told 503 is kept waiting behind a database that doesn't answer. */
export const DATABASE_TIMEOUT_MS = 5000;

export function fault(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}

/** It counts as an unavailable database. */
export function databaseTimeout(): Error {
  return fault("ETIMEDOUT", "The database has stopped answering.");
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
