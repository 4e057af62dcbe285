import { inspect } from "node:util";
import { AppError, StartupError } from "@/lib/foundation/errors";

/** Prints a failure, with a stack only if it is a fault of ours, and returns the exit code. */
export function reportFailure(error: unknown): number {
  const explained = error instanceof StartupError || error instanceof AppError;
  // Not the whole object: a database error may carry its connection, password included.
  console.error(explained ? error.message : error instanceof Error ? error.stack : inspect(error));
  return 1;
}
