/** A refusal from the API, or a failure to reach it (status 0). `fields` is keyed by dotted path. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly fields: Record<string, string> = {},
    readonly code?: string,
  ) {
    super(message);
  }
}

/** Input that the console can tell is wrong without asking, in the form that the API would report it. */
export function fieldError(field: string, message: string): ApiError {
  return new ApiError(422, message, { [field]: message });
}
