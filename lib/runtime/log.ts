import pino, { type Logger } from "pino";

export type ProcessRole = "web" | "worker" | "cli";

interface LoggedError {
  type: string;
  message: string;
  code?: unknown;
  stack?: string;
}

/** Only these members: a database error also carries the row that failed, and a pool's error its whole connection. */
function describeError(thrown: unknown): LoggedError {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  return {
    type: error.name,
    message: error.message,
    code: "code" in error ? error.code : undefined,
    stack: error.stack,
  };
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
