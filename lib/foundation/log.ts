import pino, { type Logger } from "pino";

export type ProcessRole = "web" | "worker" | "cli";

const OUTAGE_LOG_MS = 10_000;

/**
 * Only these members: a database error also carries the row that failed, and a pool's error its whole connection.
 * pg-boss reports some errors as plain copies.
 */
function describeError(thrown: unknown): Record<string, unknown> {
  if (!(thrown instanceof Object)) return { message: String(thrown) };
  const { name, message, code, stack } = thrown as NodeJS.ErrnoException;
  return { type: name, message, code, stack };
}

/** JSON lines. A command's own output is on standard output, so its log goes to standard error. */
export function createLog(level: string, role: ProcessRole): Logger {
  return pino(
    {
      level,
      base: { role, pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    pino.destination(role === "cli" ? 2 : 1),
  );
}

/** For a fault that, while it lasts, meets every request or poll: one warning in ten seconds. */
export function outageLog(log: Logger, message: string): (err: unknown) => void {
  let loggedAt = -Infinity;
  return (err) => {
    if (performance.now() - loggedAt < OUTAGE_LOG_MS) return;
    loggedAt = performance.now();
    log.warn({ err }, message);
  };
}
