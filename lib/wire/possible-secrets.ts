// Which texts of a request can be a credential, and so are masked where a receiver echoes them. Masking the others, such
// as the `true` of a debug header, would only garble the answer.

const MIN_SECRET_LENGTH = 8;
const SECRET_NAME = /auth|key|token|secret|pass|pwd|pin\b|code|cookie|session|sig|cred/i;
const PLAIN_NAME =
  /^(accept|cache-control|prefer)|(^|[-_])(env|environment|format|language|locale|region|source|version)$/i;
const PLAIN_VALUE = /^(true|false|yes|no|on|off|none|null|v?\d{1,2})$/i;
/** Zapier's tokens have six characters, and may be all letters. */
const PLAIN_URL_PART = /^(.{0,3}|(web)?hooks?|callbacks?|catch|events?|incoming|services)$/i;

/** For a fixed header. An auth config's value is a credential whatever it looks like. */
export function canBeSecret(name: string, value: string): boolean {
  if (PLAIN_VALUE.test(value)) return false;
  return SECRET_NAME.test(name) || (value.length >= MIN_SECRET_LENGTH && !PLAIN_NAME.test(name));
}

/** Receivers quote parts of what they got: the token of `Bearer abc`, one cookie of several, a key sent as a user name. */
export function secretPieces(text: string): string[] {
  return text.split(/[\s;,=:"]/).filter((piece) => piece.length >= MIN_SECRET_LENGTH);
}

/** All that follows the origin, and each part of it that a receiver might quote alone. */
export function secretsInUrl(url: string): string[] {
  const [, path = "", query = ""] = /^[^/]*\/\/[^/?]*([^?]*)\??(.*)$/.exec(url) ?? [];
  const isTelling = (part: string): boolean => !PLAIN_URL_PART.test(part) && !PLAIN_VALUE.test(part);
  // A token may also stand alone in the query, where it reads as a name.
  const values = [...new URLSearchParams(query)].flatMap(([name, value]) =>
    canBeSecret(name, value) ? [value] : [value || name].filter(isTelling),
  );
  const parts = [path === "/" ? "" : path, query, ...path.split("/").filter(isTelling)];
  const decoded = parts.map((part) => new URLSearchParams(`v=${part.replaceAll("&", "%26")}`).get("v") ?? "");
  return [...new Set([...parts, ...decoded, ...values])].filter((part) => part !== "");
}
