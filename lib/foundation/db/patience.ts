/** How long a caller who can be told 503 is kept waiting behind a database that doesn't answer. */
export const PATIENCE_MS = 5000;

/** It counts as an unavailable database. */
export function outOfPatience(): Error {
  return Object.assign(new Error("The database has stopped answering."), { code: "ETIMEDOUT" });
}

/** For reads alone: the statement goes on, so a write could still commit. */
export function withinPatience<Result>(reading: Promise<Result>): Promise<Result> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(outOfPatience()), PATIENCE_MS);
  return Promise.race([reading, late]).finally(() => clearTimeout(timer));
}
