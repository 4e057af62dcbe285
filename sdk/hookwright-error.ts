interface Details {
  status: number;
  code: string;
  fields?: Record<string, string>;
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** A refusal by the API, or a failure to get its answer. */
export class HookwrightError extends Error {
  override readonly name = "HookwrightError";
  /** The answer's status, or 0 if none came. */
  readonly status: number;
  /** The API's code, or one of `connection_failed`, `timeout` and `unexpected_answer`. */
  readonly code: string;
  /** What is wrong with each field, by its dotted path. */
  readonly fields: Record<string, string>;
  readonly retryAfterSeconds: number | undefined;
  /** Of a publish. It may have been stored although no answer came, so send it again under this key. */
  idempotencyKey: string | undefined;

  constructor(message: string, { status, code, fields = {}, retryAfterSeconds, cause }: Details) {
    super(message, cause === undefined ? {} : { cause });
    this.status = status;
    this.code = code;
    this.fields = fields;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}
