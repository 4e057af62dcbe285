import type { FieldProblems } from "@/lib/errors/app-error";
import type { Credential } from "@/lib/wire/credentials";
import { headerNameProblem, headerValueProblem } from "@/lib/wire/header-rules";

function controlProblem(text: string): string | null {
  return /\p{Cc}/u.test(text) ? "Can't contain a line break or another control character." : null;
}

function checksOf(credential: Credential): Record<string, string | null> {
  if (credential.type === "BASIC") {
    return { username: controlProblem(credential.username), password: controlProblem(credential.password) };
  }
  const { type, value, location } = credential;
  const inHeader = location.in === "HEADER";
  const sentTextProblem = inHeader ? headerValueProblem : controlProblem;
  return {
    "location.name": (inHeader ? headerNameProblem : controlProblem)(location.name),
    "location.prefix": sentTextProblem(location.prefix ?? ""),
    // An HMAC's key is never sent, so it may be any text.
    value: type === "API_KEY" ? sentTextProblem(value) : null,
  };
}

/** What would make this credential fail at every send. */
export function credentialProblems(credential: Credential): FieldProblems {
  return Object.fromEntries(
    Object.entries(checksOf(credential)).flatMap(([field, problem]) => (problem ? [[field, problem]] : [])),
  );
}
