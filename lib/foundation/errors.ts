export type FailureKind =
  | "unreadable"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "too_large"
  | "invalid"
  | "rate_limited"
  | "unavailable";

/** What is wrong with each field, by its dotted path. */
export type FieldProblems = Record<string, string>;

interface FailureDetails {
  code?: string;
  fields?: FieldProblems;
  retryAfterSeconds?: number;
}

/** A refusal whose message is meant for the caller. */
export class AppError extends Error {
  readonly code: string;
  readonly fields: FieldProblems | undefined;
  readonly retryAfterSeconds: number | undefined;

  constructor(
    readonly kind: FailureKind,
    message: string,
    details: FailureDetails = {},
  ) {
    super(message);
    this.code = details.code ?? kind;
    this.fields = details.fields;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }
}

export function notFound(thing: string): AppError {
  return new AppError("not_found", `No such ${thing}.`);
}

export function forbidden(message: string): AppError {
  return new AppError("forbidden", message);
}

export function conflict(code: string, message: string, fields?: FieldProblems): AppError {
  return new AppError("conflict", message, { code, fields });
}

export function overloaded(): AppError {
  const message = "Too much is waiting to be stored. Nothing of this request was; send it again shortly.";
  return new AppError("unavailable", message, { code: "overloaded", retryAfterSeconds: 1 });
}

export function isOverloaded(thrown: unknown): boolean {
  return thrown instanceof AppError && thrown.code === "overloaded";
}

const FIELDS_IN_MESSAGE = 3;

export function invalid(fields: FieldProblems): AppError {
  const problems = Object.entries(fields).map(([field, problem]) => `${field}: ${problem}`);
  const others = problems.length - FIELDS_IN_MESSAGE;
  const message = problems.slice(0, FIELDS_IN_MESSAGE).join(" ") + (others > 0 ? ` And ${others} more.` : "");
  return new AppError("invalid", message, { fields });
}

export function refuseIfAny(problems: FieldProblems): void {
  if (Object.keys(problems).length > 0) throw invalid(problems);
}

/** A failure that trying again won't mend. Its message says what to do, and is printed without a stack. */
export class StartupError extends Error {}
