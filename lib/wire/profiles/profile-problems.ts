import { headerNameProblem, headerValueProblem } from "../header-rules";
import { isPlaceholder, NUMBER, PLACEHOLDERS, TIMESTAMPS } from "./placeholders";
import {
  compileProfile,
  headerName,
  isInEnvelope,
  isInHeaders,
  unquotedName,
  type Profile,
  type ProfileDefinition,
} from "./profile";
import { parseTemplate, type Template } from "./template";

type Problems = Record<string, string | null | undefined>;

const OVERRIDABLE = /^(content-type|user-agent)$/i;
const NUMBERS = Object.entries(PLACEHOLDERS).flatMap(([name, { pattern }]) => (pattern === NUMBER ? name : []));

/** `others` are the names that may stand here beside the usual ones. */
function templateProblem({ texts, names }: Template, others: string[]): string | undefined {
  const doubled = names.find((_, index) => texts[index]?.endsWith("{") && texts[index + 1]?.startsWith("}"));
  if (doubled) return `Write {${doubled}} with one pair of braces.`;
  const unknown = names.find((name) => !isPlaceholder(name) && !others.includes(name));
  const known = [...others, ...Object.keys(PLACEHOLDERS)].map((name) => `{${name}}`).join(", ");
  return unknown && `{${unknown}} isn't known here. Use ${known}.`;
}

function envelopeProblem(profile: Profile): string | undefined {
  const { envelope, definition } = profile;
  if (!envelope) return undefined;
  if (!/^[[{]/.test(envelope.json)) return 'Expected "data", or an envelope such as {"payload": "{data}"}.';
  try {
    if (typeof definition.body === "string") JSON.parse(definition.body);
  } catch (error) {
    return `This isn't valid JSON. Placeholders stand in quotes too, as in {"payload": "{data}"}. ${(error as Error).message}`;
  }
  // The history rebuilds bodies, and a brand can change.
  if (isInEnvelope(profile, "brand")) return "{brand} can't stand in an envelope. Write it out.";
  if (!envelope.after && /[:,[]"data"(?!:)/i.test(envelope.json)) return 'This would send the word. Write "{data}".';
  if (envelope.after?.names.includes("data")) return "{data} can stand only once.";
  for (const [, literal = "", isName] of envelope.json.matchAll(/("(?:[^"\\]|\\.)*")(:?)/g)) {
    const [unquoted] = parseTemplate(`{${unquotedName(literal) ?? ""}}`).names;
    const template = parseTemplate(literal);
    if (unquoted && !isName) {
      if (unquoted !== "data" && !NUMBERS.includes(unquoted)) return `Only ${NUMBERS.join(", ")} can be numbers.`;
    } else if (template.names.some((name) => name === "data" || name.endsWith(":number"))) {
      return '{data} and a number must be the whole of a value, as in "payload": "{data}".';
    } else if (templateProblem(template, [])) {
      return templateProblem(template, ["data"]);
    }
  }
  return undefined;
}

function headerProblems(profile: Profile): Problems {
  const signatures = profile.signatures.map(({ placeholder }) => placeholder);
  const seen = new Set<string>();
  const problems: Problems = {};
  for (const [name, value] of Object.entries(profile.definition.headers ?? {})) {
    const branded = headerName({ name: name.replace(/\{ *brand *\}/gi, "{brand}") }, "x-brand");
    problems[`headers.${name}`] = seen.has(name.toLowerCase())
      ? "This header is there twice."
      : ((OVERRIDABLE.test(name) ? null : headerNameProblem(branded)) ??
        headerValueProblem(value) ??
        templateProblem(parseTemplate(value), signatures));
    seen.add(name.toLowerCase());
  }
  return problems;
}

function signatureProblems(profile: Profile): Problems {
  const { signature: given } = profile.definition;
  const problems: Problems = {};
  for (const [index, signature] of profile.signatures.entries()) {
    const { placeholder, content, format, separator, algorithm } = signature;
    const at = Array.isArray(given) ? `signature.${index}` : "signature";
    const { key, format: formatText = "" } = [given].flat()[index] ?? {};
    if (profile.signatures.findIndex((each) => each.placeholder === placeholder) < index) {
      problems[`${at}.name`] = "Give each further signature a name of its own, and call it {signatures.NAME}.";
    }
    if (!isInHeaders(profile, placeholder))
      problems.headers = `No header has {${placeholder}}, so it would not be sent.`;
    if ((algorithm === "ed25519") !== profile.secret?.isKeyPair || key !== profile.secret.key) {
      problems[`${at}.key`] =
        "One secret makes all the signatures, so they need the same key, and ed25519 for all or none.";
    } else if (algorithm === "ed25519" && key === "text") {
      problems[`${at}.key`] = "An ed25519 key is written in hex or base64.";
    }
    problems[`${at}.content`] =
      content.names.length === 0
        ? "It would sign the same text every time. Add {body}."
        : templateProblem(content, ["body"]);
    problems[`${at}.format`] =
      format.names.filter((name) => name === "signature").length !== 1
        ? "It needs {signature}, once."
        : (headerValueProblem(formatText) ?? templateProblem(format, ["signature"]));
    problems[`${at}.separator`] = headerValueProblem(separator ?? "");
  }
  return problems;
}

/** What is wrong with a definition of the right shape, by field. */
export function profileProblems(definition: ProfileDefinition): Record<string, string> {
  const profile = compileProfile(definition);
  const problems: Problems = {
    body: envelopeProblem(profile),
    ...headerProblems(profile),
    ...signatureProblems(profile),
  };
  if ((profile.retryPolicy === "CUSTOM") !== (profile.retryDelays !== null)) {
    problems.retryDelays = "The CUSTOM policy needs its waits, and no other policy takes any.";
  }
  return Object.fromEntries(Object.entries(problems).filter((entry): entry is [string, string] => !!entry[1]));
}

/** A value that is new for each request and is signed must be sent too, or no receiver could check the signature. */
export function unsentValueProblems(profile: Profile): Record<string, string> {
  const isSent = (name: string): boolean => isInHeaders(profile, name) || isInEnvelope(profile, name);
  const signed = profile.signatures.flatMap(({ content }) => content.names);
  const unsent = [TIMESTAMPS, ["nonce"], ["executionId"]]
    .filter((names) => !names.some(isSent))
    .flat()
    .find((name) => signed.includes(name));
  return unsent
    ? { headers: `{${unsent}} is signed but not sent, so no receiver could check it. Put it in a header.` }
    : {};
}
