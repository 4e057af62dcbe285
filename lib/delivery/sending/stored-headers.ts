// Headers are stored as JSON with a control character, which JSON never holds, in place of each common phrase. Plain
// JSON therefore reads as it is.

/** A phrase's character is its place here, so only add to the end. There is room for 31. */
const PHRASES = [
  '{"Content-Type":"application/json","User-Agent":"',
  "Hookwright",
  '-Webhook/1.0","',
  'webhook-id":"evt_',
  '","webhook-timestamp":"',
  '","webhook-signature":"v1,',
  '","Accept":"*/*"}',
  '-Timestamp":"',
  '-Event-Id":"evt_',
  '-Event-Type":"',
  '-Signature":"',
  '-Nonce":"nonce_',
  '"date":"',
  ' GMT"',
  ',"connection":"keep-alive"',
  ',"keep-alive":"timeout=',
  '"content-length":"',
  '"content-type":"',
  "application/json",
  "text/plain",
  "; charset=utf-8",
  '"transfer-encoding":"chunked"',
  '"server":"',
  '"cache-control":"',
  '"strict-transport-security":"max-age=',
  '"x-content-type-options":"nosniff"',
];

const CHARACTERS = new Map(PHRASES.map((phrase, index) => [phrase, String.fromCharCode(index + 1)]));
const ANY_PHRASE = new RegExp(PHRASES.map((phrase) => phrase.replace(/[{}.*]/g, "\\$&")).join("|"), "g");

export function packHeaders(headers: Record<string, string> | null | undefined): string | undefined {
  return headers
    ? JSON.stringify(headers).replace(ANY_PHRASE, (phrase) => CHARACTERS.get(phrase) as string)
    : undefined;
}

export function unpackHeaders(packed: string | null): Record<string, string> | null {
  if (packed === null) return null;
  const json = packed.replace(/\p{Cc}/gu, (character) => PHRASES[character.charCodeAt(0) - 1] ?? character);
  return JSON.parse(json) as Record<string, string>;
}
