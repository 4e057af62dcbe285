import type { FieldProblems } from "@/lib/foundation/errors";
import type { Credential } from "@/lib/wire/credentials";
import { headerNameProblem, headerValueProblem } from "@/lib/wire/header-rules";

function controlProblem(text: string): string | null {
  return /\p{Cc}/u.test(text) ? "Can't contain a line break or another control character." : null;
}

/** A space there is more often pasted by mistake than meant, and either guess would fail at the receiver unexplained. */
function edgeProblem(text: string): string | null {
  if (text.trim() === "") return "Can't be empty.";
  return text === text.trim() ? null : "Can't start or end with a space or a line break.";
}

/** Space around an API key is never part of it: HTTP drops it from a header. */
export function withTrimmedToken<Values extends object>(type: Credential["type"], values: Values): Values {
  const { value } = values as { value?: string };
  return type === "API_KEY" && value !== undefined ? { ...values, value: value.trim() } : values;
}

function checksOf(credential: Credential): Record<string, string | null> {
  if (credential.type === "BASIC") {
    const { username, password } = credential;
    return { username: edgeProblem(username) ?? controlProblem(username), password: controlProblem(password) };
  }
  const { type, value, location } = credential;
  const inHeader = location.in === "HEADER";
  const sentTextProblem = inHeader ? headerValueProblem : controlProblem;
  return {
    "location.name": (inHeader ? headerNameProblem : controlProblem)(location.name),
    "location.prefix": sentTextProblem(location.prefix ?? ""),
    // An HMAC's key is never sent, so it may hold any character. One that is yet to be generated is undefined.
    value: value === undefined ? null : (edgeProblem(value) ?? (type === "API_KEY" ? sentTextProblem(value) : null)),
  };
}

/** What would make this credential fail at every send. */
export function credentialProblems(credential: Credential): FieldProblems {
  return Object.fromEntries(
    Object.entries(checksOf(credential)).flatMap(([field, problem]) => (problem ? [[field, problem]] : [])),
  );
}
