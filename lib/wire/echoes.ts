// Finds secrets in a receiver's answer. Every library escapes a different set of characters, so listing a secret's
// spellings can't be complete. Instead the answer is unescaped, and matches are traced back to where they stood.

export type Span = [start: number, end: number];

interface Escaping {
  pattern: RegExp;
  unescape: (escape: string) => string;
}

/** A text with some escaping undone, and the way from its offsets back to the original's. */
interface Reading {
  text: string;
  origin(offset: number): number;
}

/** Enough for a URL inside JSON inside an HTML page. */
const MAX_LAYERS = 3;
/** A shorter value, such as the `2` of a version header, counts only where it stands alone. */
const MIN_DISTINCTIVE_LENGTH = 4;
/** An unfinished echo is looked for by this many characters, so that repetitive text offers few candidates. */
const OPENING_LENGTH = 16;

const BACKSLASH_LETTERS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'" };

const ESCAPINGS: Escaping[] = [
  {
    pattern: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|["'\\/bfnrt])/g,
    unescape: (escape) =>
      escape.length > 2
        ? String.fromCharCode(parseInt(escape.slice(2), 16))
        : (BACKSLASH_LETTERS[escape.charAt(1)] ?? escape.charAt(1)),
  },
  {
    pattern: /%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}/gi,
    unescape: (escape) => Buffer.from(escape.replaceAll("%", ""), "hex").toString(),
  },
  {
    pattern: /&(?:amp|lt|gt|quot|apos|#\d{1,6}|#[xX][\da-fA-F]{1,5});/g,
    unescape: (escape) => ENTITIES[escape] ?? String.fromCodePoint(Number(`0${escape.slice(2, -1)}`)),
  },
];

/** Where `text` holds any of `secrets`, in order of their start. Spans may overlap. */
export function findEchoes(text: string, secrets: string[]): Span[] {
  const spans: Span[] = [];
  for (const reading of readingsOf(text)) {
    const haystack = plusAsSpace(reading.text);
    for (const secret of secrets) {
      // Every echo starts so, whole or not. This spares most texts the search, which every header of every answer gets.
      if (!haystack.includes(plusAsSpace(secret.slice(0, MIN_DISTINCTIVE_LENGTH)))) continue;
      for (const [start, end] of occurrences(haystack, plusAsSpace(secret))) {
        spans.push([reading.origin(start), reading.origin(end)]);
      }
    }
  }
  return spans.sort((a, b) => a[0] - b[0]);
}

/** Form encoding swaps the two, in either direction. */
const plusAsSpace = (text: string) => (text.includes("+") ? text.replaceAll("+", " ") : text);

function occurrences(text: string, secret: string): Span[] {
  const spans: Span[] = [];
  if (secret === "") return spans;
  for (let start = text.indexOf(secret); start !== -1; start = text.indexOf(secret, start + secret.length)) {
    const end = start + secret.length;
    const isInsideWord = secret.length < MIN_DISTINCTIVE_LENGTH && /\w/.test(text.charAt(start - 1) + text.charAt(end));
    if (!isInsideWord) spans.push([start, end]);
  }
  const unfinished = unfinishedEcho(text, secret);
  return unfinished === -1 ? spans : [...spans, [unfinished, text.length]];
}

/** An answer that broke off may end in the middle of a secret. Gives where that piece starts, or -1. */
function unfinishedEcho(text: string, secret: string): number {
  const opening = secret.slice(0, OPENING_LENGTH);
  let start = text.indexOf(opening, text.length - secret.length + 1);
  while (start !== -1) {
    if (secret.startsWith(text.slice(start))) return start;
    start = text.indexOf(opening, start + opening.length);
  }
  for (let length = opening.length - 1; length >= MIN_DISTINCTIVE_LENGTH; length--) {
    if (text.endsWith(opening.slice(0, length))) return text.length - length;
  }
  return -1;
}

function readingsOf(text: string): Reading[] {
  const readings: Reading[] = [{ text, origin: (offset) => offset }];
  if (!/[\\%&]/.test(text)) return readings;

  let layerStart = 0;
  for (let layer = 0; layer < MAX_LAYERS; layer++) {
    const outerReadings = readings.slice(layerStart);
    layerStart = readings.length;
    for (const outer of outerReadings) {
      for (const escaping of ESCAPINGS) {
        const inner = undo(escaping, outer);
        if (!readings.some((known) => known.text === inner.text)) readings.push(inner);
      }
    }
  }
  return readings;
}

function undo({ pattern, unescape }: Escaping, outer: Reading): Reading {
  // After each escape: the offset in the new text, and how much shorter the text has become by then.
  const offsets = [0];
  const shrinkage = [0];
  let shrunk = 0;
  const text = outer.text.replace(pattern, (escape, at: number) => {
    const character = unescape(escape);
    shrunk += escape.length - character.length;
    offsets.push(at + escape.length - shrunk);
    shrinkage.push(shrunk);
    return character;
  });
  return { text, origin: (offset) => outer.origin(offset + (shrinkage[lastAtMost(offsets, offset)] ?? 0)) };
}

function lastAtMost(ascending: number[], limit: number): number {
  let [low, high] = [0, ascending.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((ascending[middle] ?? Infinity) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
