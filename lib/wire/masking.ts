import { MASK } from "./credentials";
import { findEchoes } from "./echoes";
import type { Profile } from "./profiles/profile";
import { fill, parseTemplate, patternOf, readTemplate } from "./profiles/template";

const PREVIEW_BYTES = 8 * 1024;
const MAX_HEADERS = 64;
const HEADER_NAME_BYTES = 256;
const HEADER_VALUE_BYTES = 2048;
const ALL_HEADERS_BYTES = 8 * 1024;
/** The most characters that escaping makes of one, as in `%25E2%2582%25AC`. */
const MAX_ESCAPE_LENGTH = 15;

/** A response as it may be stored and shown: masked, bounded, and text that PostgreSQL accepts. */
export function maskResponse(
  response: { headers: Record<string, string>; body: Buffer },
  sensitive: string[],
): { headers: Record<string, string>; body: string } {
  const secrets = spellings(sensitive);
  const headers: Record<string, string> = {};
  let room = ALL_HEADERS_BYTES;
  for (const [name, value] of Object.entries(response.headers).slice(0, MAX_HEADERS)) {
    const shownName = preview(name, secrets, HEADER_NAME_BYTES);
    const shownValue = preview(value, secrets, HEADER_VALUE_BYTES);
    const size = shownName.length + shownValue.length;
    if (size > room) continue;
    room -= size;
    headers[shownName] = shownValue;
  }
  return { headers, body: preview(response.body.toString(), secrets, PREVIEW_BYTES) };
}

/** Whether masking would change a response that has been through `maskResponse`. One search, since few answers do echo. */
export function echoesAny(response: { headers: Record<string, string>; body: string }, secrets: string[]): boolean {
  const text = [...Object.entries(response.headers).flat(), response.body].join("\n");
  return secrets.length > 0 && findEchoes(text, spellings(secrets)).length > 0;
}

/** A received request's headers, with the signatures that would never expire masked. */
export function maskUntimedSignatures(profile: Profile, headers: Record<string, string>): Record<string, string> {
  const masked = { ...headers };
  for (const { placeholder, format } of profile.signatures.filter(({ isTimed }) => !isTimed)) {
    for (const header of profile.headers.filter(({ value }) => value.names.includes(placeholder))) {
      // The webhook's brand may have changed since.
      const isNamed = new RegExp(`^${patternOf(parseTemplate(header.name))}$`, "i");
      for (const [name, text] of Object.entries(masked).filter(([name]) => isNamed.test(name))) {
        const values = { ...readTemplate(header.value, text), [placeholder]: fill(format, () => MASK) };
        masked[name] = fill(header.value, (each) => values[each] ?? MASK);
      }
    }
  }
  return masked;
}

/** Adds how a value looks when its UTF-8 is read as Latin-1, as response headers always are. */
function spellings(sensitive: string[]): string[] {
  const nonAscii = sensitive.filter((value) => Buffer.byteLength(value) > value.length);
  return [...sensitive, ...nonAscii.map((value) => Buffer.from(value).toString("latin1"))];
}

function preview(text: string, secrets: string[], maxBytes: number): string {
  const masked = maskUpTo(maxBytes, text, secrets);
  const storable = masked.includes("\0") ? masked.replaceAll("\0", "\uFFFD") : masked;
  if (storable.length * 3 <= maxBytes) return storable.toWellFormed();
  // A streaming decoder holds back a character that the cut has split.
  return new TextDecoder().decode(Buffer.from(storable).subarray(0, maxBytes), { stream: true });
}

/** The first `length` characters. The search goes further, to catch a secret that lies across the cut. */
function maskUpTo(length: number, text: string, secrets: string[]): string {
  if (secrets.length === 0 || text === "") return text.slice(0, length);

  const overhang = MAX_ESCAPE_LENGTH * Math.max(...secrets.map((secret) => secret.length));
  let masked = "";
  let done = 0;
  for (const [start, end] of findEchoes(text.slice(0, length + overhang), secrets)) {
    if (start >= length) break;
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done, length);
}
