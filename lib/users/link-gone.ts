import { AppError } from "@/lib/errors/app-error";

export function linkGone(): AppError {
  const message = "This link was used or replaced, or has expired. Ask for a new one.";
  return new AppError("invalid", message, { code: "link_gone", fields: { token: message } });
}
