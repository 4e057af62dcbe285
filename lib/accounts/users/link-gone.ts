import { AppError } from "@/lib/foundation/errors";

export function linkGone(): AppError {
  const message = "This link was used or replaced, or has expired. Ask for a new one.";
  return new AppError("invalid", message, { code: "link_gone", fields: { token: message } });
}
