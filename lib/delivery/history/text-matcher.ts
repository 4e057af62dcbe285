const BACKSLASH = 0x5c;
const CONTROL_ESCAPES: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };
const HAS_ONLY_JSON_ESCAPES = /^(?:[^\\]|\\["\\/bfnrt]|\\u[\dA-Fa-f]{4})*$/;

/** JSON text with its escapes spelt out. A loop, since a payload may have millions of them. */
function unescapeJson(json: string): string {
  if (!json.includes("\\")) return json;
  const units = new Uint16Array(json.length);
  let length = 0;
  for (let at = 0; at < json.length; at++) {
    let unit = json.charCodeAt(at);
    if (unit === BACKSLASH) {
      const letter = json.charAt(++at);
      if (letter === "u") {
        unit = parseInt(json.slice(at + 1, at + 5), 16);
        at += 4;
      } else unit = (CONTROL_ESCAPES[letter] ?? letter).charCodeAt(0);
    }
    units[length++] = unit;
  }
  return Buffer.from(units.buffer, 0, length * 2).toString("utf16le");
}

/** Upper case, which unlike lower case doesn't depend on a letter's place. It leaves two capitals that have a twin. */
function foldCase(text: string): string {
  return text.toUpperCase().replaceAll("İ", "I").replaceAll("ẞ", "SS");
}

export interface SearchedText {
  idempotencyKey: string | null;
  /** JSON. */
  data: Buffer | null;
}

/**
 * Tells whether an event's key or data holds the text, in any letter case and however its JSON spells it. The text may
 * have been copied out of JSON too. Only the text is normalised: on a payload that can take quadratic time.
 */
export function textMatcher(text: string): (event: SearchedText) => boolean {
  const readings = HAS_ONLY_JSON_ESCAPES.test(text) ? [text, unescapeJson(text)] : [text];
  const spellings = readings.flatMap((reading) => [reading, reading.normalize("NFC"), reading.normalize("NFD")]);
  const wanted = [...new Set(spellings.map(foldCase))];
  function isIn(searched: string): boolean {
    const folded = foldCase(searched);
    return wanted.some((spelling) => folded.includes(spelling));
  }
  return ({ idempotencyKey, data }) => isIn(idempotencyKey ?? "") || isIn(unescapeJson(data?.toString() ?? ""));
}
