import type { Logger } from "pino";
import { z } from "zod";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import { AppError, type FailureKind } from "@/lib/foundation/errors";
import { jsonAnswer, type Answer } from "@/lib/foundation/http/json-response";

const STATUS_OF: Record<FailureKind, number> = {
  unreadable: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  rate_limited: 429,
  unavailable: 503,
};

export const errorSchema = z
  .object({
    error: z
      .object({
        code: z.string(),
        message: z.string(),
        fields: z.record(z.string(), z.string()).optional().meta({ description: "What is wrong, by dotted path." }),
      })
      .meta({ id: "ErrorDetail" }),
  })
  .meta({ id: "Error" });

const DATABASE_DOWN = new AppError("unavailable", "The database isn't answering. Try again shortly.", {
  retryAfterSeconds: 2,
});

export function errorAnswer(thrown: unknown, log: Logger): Answer {
  const error = thrown instanceof AppError ? thrown : isDatabaseUnavailable(thrown) ? DATABASE_DOWN : null;
  if (!error) {
    log.error({ err: thrown }, "A request failed");
    return jsonAnswer(500, {
      error: { code: "internal", message: "Something went wrong here. The log has the cause." },
    });
  }
  const { kind, code, message, fields, retryAfterSeconds } = error;
  const headers: Record<string, string> = {};
  if (retryAfterSeconds !== undefined) headers["retry-after"] = String(retryAfterSeconds);
  if (kind === "unauthenticated") headers["www-authenticate"] = "Bearer";
  return jsonAnswer(STATUS_OF[kind], { error: { code, message, fields } }, headers);
}
