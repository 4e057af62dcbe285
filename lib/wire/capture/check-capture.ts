// Whether a profile would have signed a captured request as its sender did, and if not, why.
import { KEY_BYTES } from "../key-pairs";
import { TIMESTAMPS } from "../profiles/placeholders";
import { headerName, type Profile, type SignatureDefinition } from "../profiles/profile";
import { fill, parseTemplate, patternOf, textOf, type Template } from "../profiles/template";
import { canonicalSecret, keyOf, secretProblem } from "../secret-formats";
import { checkSignature, type SignatureCheck } from "../verify";
import { bodyDifferences, cutShort, headerDifferences } from "./capture-differences";
import { findSignature, timesIn, type FoundSignature, type Method } from "./find-signature";
import type { Capture } from "./read-capture";

export interface CaptureReport {
  matches: boolean;
  problems: string[];
  /** What the profile signs for this capture, if that gave another signature. */
  signedText: string | null;
  /** What would match in place of the signature with this index. */
  suggestion: (Method & { index: number }) | null;
  notes: string[];
}

const DEFAULT_BRAND = "Hookwright";
const SHOWN_CHARACTERS = 2000;

/** As the captured headers' names have it, those with a signature first. */
function brandIn(profile: Profile, { headers }: Capture): string | undefined {
  const isSigned = ({ value }: Profile["headers"][number]): number => +textOf(value).includes("{signatures");
  const branded = profile.headers.filter(({ name }) => name.includes("{brand}"));
  return branded
    .toSorted((a, b) => isSigned(b) - isSigned(a))
    .map(({ name }) => new RegExp(`^${patternOf(parseTemplate(name))}$`, "i"))
    .flatMap((pattern) => Object.keys(headers).flatMap((name) => pattern.exec(name)?.[1] ?? []))[0];
}

/** Of a key pair, people may hold either half, and both have 32 bytes. */
function readingsOf(profile: Profile, secret: string): string[] {
  if (!profile.secret?.isKeyPair) return [secret];
  const asPublic = keyOf(profile, secret).length === KEY_BYTES && !secret.startsWith("whsk_") ? [secret] : [];
  return secretProblem(profile, secret) ? asPublic : [...asPublic, canonicalSecret(profile, secret)];
}

/** Why the signature, or a value that it covers, can't be read from the capture. */
function readingProblem(profile: Profile, brand: string, capture: Capture, check: SignatureCheck): string | undefined {
  const { signature, values, missing = signature.placeholder } = check;
  if (!check.missing && values.signature) return undefined;
  if (missing === "url") return "The profile signs the URL. Give the one that this request was sent to.";
  const carries = ({ names }: Template): boolean =>
    names.includes(missing) || (signature.format.names.includes(missing) && names.includes(signature.placeholder));
  const header = profile.headers.find(({ value }) => carries(value));
  if (!header) return `The profile signs {${missing}}, but no header has it and the body doesn't give it.`;
  const name = headerName(header, brand);
  const captured = capture.headers[name.toLowerCase()];
  if (!captured) return `The capture has no ${name} header.`;
  const inFormat = textOf(signature.format).replace("{signature}", `<${signature.algorithm} in ${signature.encoding}>`);
  const expected = textOf(header.value).replace(`{${signature.placeholder}}`, () => inFormat);
  return `${name} is "${cutShort(captured)}", which doesn't fit "${expected}".`;
}

/** A signature matches over any text, but ours would carry another kind of time than the receivers expect. */
function timeProblems({ values }: SignatureCheck): string[] {
  return TIMESTAMPS.flatMap((name) => {
    const text = values[name];
    const times = timesIn(text ?? "");
    if (text === undefined || times[name] === text) return [];
    const fitting = TIMESTAMPS.find((other) => times[other] === text);
    const advice = fitting ? `Use {${fitting}} in its place.` : "No placeholder writes a time like that.";
    return `The capture has "${cutShort(text)}" for {${name}}. ${advice}`;
  });
}

function changesTo(given: Method, found: Method): string[] {
  const names = { algorithm: "the algorithm", content: "the signed text", encoding: "the encoding", key: "the key as" };
  return (Object.keys(names) as (keyof Method)[])
    .filter((name) => found[name] !== given[name])
    .map((name) => `${names[name]} ${name === "content" ? JSON.stringify(found[name]) : found[name]}`);
}

function describeFound(
  { method, header, digest, oddSpelling }: FoundSignature,
  given: Method,
  capture: Capture,
): string {
  if (oddSpelling) return `The signature in ${header} is written in ${oddSpelling}, which no profile can do.`;
  const changes = changesTo(given, method);
  const place = `${header}: ${cutShort(capture.headers[header]?.replace(digest, "<signature>") ?? "")}`;
  if (changes.length === 0) return `The signature itself is right. The capture has it as "${place}".`;
  return `With ${changes.join(" and ")}, the signature is the one in "${place}".`;
}

function explainMismatch(
  profile: Profile,
  brand: string,
  capture: Capture,
  secret: string,
  check: SignatureCheck,
): Pick<CaptureReport, "problems" | "signedText" | "suggestion"> {
  const index = profile.signatures.indexOf(check.signature);
  const given = [profile.definition.signature].flat()[index] as SignatureDefinition;
  const unread = readingProblem(profile, brand, capture, check);
  const found = findSignature(profile, given, capture, secret, { ...check.values, url: capture.url });
  const values = { ...check.values, body: capture.bodies[0]?.toString() } as Record<string, string>;
  const other =
    "The profile gives another signature, and so do the other usual algorithms, keys and texts. Check the secret, the signed text, and that the body is exactly as it was sent.";
  const problems = [unread, found ? describeFound(found, given, capture) : !unread && other];
  const isChange = found && !found.oddSpelling && changesTo(given, found.method).length > 0;
  return {
    problems: problems.flatMap((problem) => problem || []),
    signedText: check.missing
      ? null
      : cutShort(
          fill(check.signature.content, (name) => values[name] ?? ""),
          SHOWN_CHARACTERS,
        ),
    suggestion: isChange ? { index, ...found.method } : null,
  };
}

/** Each of the profile's signatures must be in the capture, whose age doesn't matter. */
export function checkCapture(profile: Profile, capture: Capture, secret: string): CaptureReport {
  const { headers, url, bodies } = capture;
  const named = brandIn(profile, capture);
  const brand = named ?? DEFAULT_BRAND;
  const secrets = readingsOf(profile, secret);
  const checks = profile.signatures.map((signature) => {
    const tries = bodies.map((body) => checkSignature({ profile, brand, url, headers, body }, signature, secrets));
    return tries.find(({ isValid }) => isValid) ?? (tries[0] as SignatureCheck);
  });
  const failed = checks.find(({ isValid }) => !isValid);
  const mismatch = failed && explainMismatch(profile, brand, capture, secret, failed);
  const problems = [...new Set(checks.flatMap(timeProblems)), ...(mismatch?.problems ?? [])];
  if (secrets.length === 0) problems.unshift("The secret is neither half of an Ed25519 key pair.");

  const unusable = !profile.secret?.isKeyPair && secretProblem(profile, secret);
  const notes = [
    ...(unusable ? [`A webhook couldn't be given this secret. ${unusable}`] : []),
    ...(named ? [`The headers' names need the brand ${named}, in any letter case.`] : []),
    ...headerDifferences(profile, brand, headers),
    ...bodyDifferences(profile, bodies[0] as Buffer),
  ];
  return { signedText: null, suggestion: null, ...mismatch, matches: problems.length === 0, problems, notes };
}
