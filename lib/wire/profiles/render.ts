// A profile's texts for one request. It needs nothing of Node.js, so the console's previews use it too.
import { PLACEHOLDERS, type PlaceholderName, type RequestFacts } from "./placeholders";
import { headerName, type Profile } from "./profile";
import { fill } from "./template";

const NOT_FOR_A_HEADER = /[^ -~]+/g;

export function plainValue(name: string, facts: RequestFacts): string {
  return PLACEHOLDERS[name as PlaceholderName].valueOf(facts);
}

/** Whatever isn't printable ASCII is percent-encoded, so that no value can end its header. */
export function headerValue(name: string, facts: RequestFacts): string {
  return plainValue(name, facts).replace(NOT_FOR_A_HEADER, encodeURIComponent);
}

/** The text on either side of the data in a request's body. With no `after`, the body leaves the data out. */
export function envelopeText({ envelope }: Profile, facts: RequestFacts): { before: string; after?: string } {
  if (!envelope) return { before: "", after: "" };
  const escaped = (name: string): string => JSON.stringify(plainValue(name, facts)).slice(1, -1);
  return { before: fill(envelope.before, escaped), after: envelope.after && fill(envelope.after, escaped) };
}

/** `given` has the signatures, and any other value that isn't to come from the facts. */
export function fillHeaders(
  profile: Profile,
  facts: RequestFacts,
  given: Record<string, string>,
): Record<string, string> {
  const valueOf = (name: string): string => given[name] ?? headerValue(name, facts);
  const headers: Record<string, string> = {};
  for (const header of profile.headers) headers[headerName(header, facts.brand)] = fill(header.value, valueOf);
  return headers;
}
