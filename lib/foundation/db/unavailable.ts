/** How long a caller who can be told 503 is kept waiting behind a database that doesn't answer. */
export const DATABASE_TIMEOUT_MS = 5000;

/** It counts as an unavailable database. */
export function databaseTimeout(): Error {
  return Object.assign(new Error("The database has stopped answering."), { code: "ETIMEDOUT" });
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
// node-postgres gives these no code.
const DRIVER_MESSAGES =
  /Connection terminated|timeout exceeded when trying to connect|timeout expired|Query read timeout|is not queryable/;
// node-pg-migrate keeps only the text of this one.
const FLATTENED_MESSAGES = /^Unable to ensure migrations table: .*(terminating connection|ECONNRESET|EPIPE)/;

interface Fault {
  code?: unknown;
  originalCode?: unknown;
  kind?: unknown;
  message?: unknown;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

/** Whether the database, rather than the statement, is at fault, so that the same call may work later. */
export function isDatabaseUnavailable(error: unknown): boolean {
  if (typeof error !== "object" || error === null) return false;
  const fault = error as Fault;
  const code = String(fault.originalCode ?? fault.code);
  return (
    SOCKET_CODES.test(code) ||
    SQL_STATES.test(code) ||
    PRISMA_CODES.test(code) ||
    ADAPTER_KINDS.test(String(fault.kind)) ||
    DRIVER_MESSAGES.test(String(fault.message)) ||
    FLATTENED_MESSAGES.test(String(fault.message)) ||
    isDatabaseUnavailable(fault.cause ?? fault.meta?.driverAdapterError)
  );
}
