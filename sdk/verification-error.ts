export type VerificationFailure =
  "missing_header" | "bad_timestamp" | "stale_timestamp" | "bad_signature" | "invalid_json" | "event_id_mismatch";

/** The request can't be trusted. Answer it with `status`. */
export class VerificationError extends Error {
  override readonly name = "VerificationError";
  /** A 401 makes a `plugin` webhook try its older secret, so only a wrong signature gets one. */
  readonly status: 400 | 401;

  constructor(
    readonly reason: VerificationFailure,
    message: string,
  ) {
    super(message);
    this.status = reason === "bad_signature" ? 401 : 400;
  }
}
