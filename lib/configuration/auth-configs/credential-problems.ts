import type { TenantContext } from "@/lib/accounts/access/context";
import { clientCertificateProblems, withLeafFirst } from "@/lib/configuration/certificates/client-certificate";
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

/** The credential as it is stored and used. */
export function tidied(credential: Credential): Credential {
  if (credential.type === "MTLS") return withLeafFirst(credential);
  // Space around an API key is never part of it: HTTP drops it from a header.
  return credential.type === "API_KEY" ? { ...credential, value: credential.value.trim() } : credential;
}

function checksOf(credential: Credential): Record<string, string | null> {
  if (credential.type === "MTLS") return clientCertificateProblems(credential);
  if (credential.type === "OAUTH2") {
    const { tokenUrl, clientId, clientSecret } = credential;
    const texts = Object.entries({ tokenUrl, clientId, clientSecret });
    return Object.fromEntries(texts.map(([field, text]) => [field, edgeProblem(text) ?? controlProblem(text)]));
  }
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
    // An HMAC's key is never sent, so it may hold any character.
    value: edgeProblem(value) ?? (type === "API_KEY" ? sentTextProblem(value) : null),
  };
}

/** What would make this credential fail at every send. */
export function credentialProblems(credential: Credential): FieldProblems {
  return Object.fromEntries(
    Object.entries(checksOf(credential)).flatMap(([field, problem]) => (problem ? [[field, problem]] : [])),
  );
}

/** Asks DNS, so it is called before the transaction. */
export async function tokenUrlProblems(
  { egress, actor }: TenantContext,
  tokenUrl: string | undefined,
): Promise<FieldProblems> {
  if (!tokenUrl || !(await egress.destinationProblem(tokenUrl))) return {};
  const advice =
    actor.kind === "portal"
      ? "Use one that the internet can reach."
      : "The operator can allow its range with HOOKWRIGHT_ALLOW_CIDRS.";
  return { tokenUrl: `This URL leads to an address that isn't public. ${advice}` };
}
