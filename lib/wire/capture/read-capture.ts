// A request as people copy it: from the wire, a browser's tools, a request bin, a log or a curl command.
import { objectMembers } from "../json-spans";

export interface Capture {
  /** With lower-case names. */
  headers: Record<string, string>;
  /** If it says where it went. */
  url?: string;
  /** What the body may have been before it was copied, the likeliest first. */
  bodies: Buffer[];
}

type Pair = [name: string, value: string];

interface Parts {
  pairs: Pair[];
  body: string;
  /** From the request line: a path or a URL. */
  target?: string;
}

const REQUEST_LINE = /^POST +(\S+)/i;
const HEADER_LINE = /^["']?(:?[\w-]+|Request \w+)["']?(?: *(?::|=>|=)|\t)(.*)$/i;
const NAME_ALONE = /^(:?[\w-]+|Request \w+):?$/i;
const TITLE = /^((request|raw) )?(headers|body|payload|content):?$/i;
const QUOTED = /^\[? *(["'])(.*)\1 *\]?,?$/;
const QUOTED_PAIR = /(?<![\w-])([\w-]+)["']?\s*(?::|=>)\s*(?:\[\s*)?(?:"((?:[^"\\]|\\.)*)"|'([^']*)')/g;
/** A shell's word is any number of these in a row, as in 'O'\''Brien'. */
const SHELL_PIECE = /\$'((?:[^'\\]|\\[^])*)'|'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\(')/g;
const CURL_OPTION = new RegExp(String.raw`\s(-H|--header|-d|--data[\w-]*) +((?:${SHELL_PIECE.source})+)`, "g");
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function unescaped(text: string): string {
  return text.replace(/\\(["\\/$])/g, "$1");
}

/** Browsers put a value on the line after its name, and `curl -v` puts a mark before each line. */
function pairsInLines(head: string): Pair[] {
  const lines = head.split("\n").flatMap((line) => line.trim().replace(/^[<>] */, "") || []);
  const pairs: Pair[] = [];
  for (let index = 0; index < lines.length; index++) {
    const [line = "", next = ""] = lines.slice(index, index + 2);
    const [, alone] = NAME_ALONE.exec(line) ?? [];
    const [, name, value = ""] = HEADER_LINE.exec(line) ?? [];
    if (TITLE.test(line)) continue;
    if (alone && next && !/^[\w-]+:( |$)/.test(next)) {
      pairs.push([alone, next]);
      index++;
    } else if (name) {
      pairs.push([name, QUOTED.exec(value.trim())?.[2] ?? value.trim()]);
    }
  }
  return pairs;
}

function pairsInObject(text: string): Pair[] {
  return Array.from(text.matchAll(QUOTED_PAIR), ([, name = "", double, single = ""]) => [
    name,
    double === undefined ? single : unescaped(double),
  ]);
}

function readHttp(text: string): Parts {
  const bodyAt = /\n(?=[ \t]*[[{])/.exec(text) ?? /\n\r?\n/.exec(text);
  const head = text.slice(0, bodyAt?.index);
  const body = bodyAt ? text.slice(bodyAt.index + bodyAt[0].length) : "";
  return { pairs: pairsInLines(head), body, target: REQUEST_LINE.exec(head.replace(/^> */, ""))?.[1] };
}

function shellText(word: string): string {
  return word.replace(SHELL_PIECE, (_all, escaped?: string, single?: string, double?: string) => {
    if (escaped === undefined) return single ?? (double === undefined ? "'" : unescaped(double));
    return escaped.replace(/\\(?:u([\da-f]{4})|([^]))/gi, (_escape, code: string | undefined, character: string) =>
      code ? String.fromCharCode(parseInt(code, 16)) : (CONTROLS[character] ?? character),
    );
  });
}

function readCurl(text: string): Parts {
  const options = Array.from(text.matchAll(CURL_OPTION), ([, option = "", word = ""]) => ({
    isHeader: /^(-H|--header)$/.test(option),
    value: shellText(word),
  }));
  return {
    pairs: options.flatMap(({ isHeader, value }) => (isHeader ? pairsInLines(value) : [])),
    body: options.find(({ isHeader }) => !isHeader)?.value ?? "",
    target: /https?:\/\/[^\s'"]+/.exec(text)?.[0],
  };
}

/** One record with `headers` and `body`, or the headers as an object and then the body. */
function readLog(text: string): Parts {
  try {
    const { headers = {}, body } = JSON.parse(text) as { headers?: unknown; body?: unknown };
    const raw = typeof body === "string" ? body : objectMembers(Buffer.from(text)).get("body")?.toString();
    return { pairs: pairsInObject(JSON.stringify(headers)), body: raw ?? "" };
  } catch {
    const end = text.search(/\}[ \t\r]*\n/) + 1;
    return { pairs: pairsInObject(text.slice(0, end)), body: text.slice(end).trimStart() };
  }
}

/** Copying adds or drops a final line break and changes the others, and viewers indent JSON. */
function possibleBodies(copied: string, isChunked: boolean): Buffer[] {
  const body = isChunked ? copied.replace(/(^|\r?\n)[0-9a-f]+(\r?\n|$)/gi, "") : copied;
  const trimmed = body.trim();
  const compact = trimmed.replace(/("(?:[^"\\]|\\.)*"?)|\s+/g, "$1");
  const spellings = [trimmed, body, `${trimmed}\n`].flatMap((text) => [
    text,
    text.replace(/\r\n/g, "\n"),
    text.replace(/\r?\n/g, "\r\n"),
  ]);
  return [...new Set([...spellings, compact])].map((text) => Buffer.from(text));
}

export function readCapture(pasted: string): Capture {
  const text = pasted.trimStart().replace(/\r(?!\n)/g, "\n");
  const read = text.startsWith("{") ? readLog : /^(\$ *)?curl\s/.test(text) ? readCurl : readHttp;
  const { pairs, body, target: firstLine } = read(text);
  const all = new Map(
    pairs.map(([name, value]) => [
      (name.startsWith("HTTP_") ? name.slice(5).replaceAll("_", "-") : name).toLowerCase(),
      value,
    ]),
  );
  const target = all.get("request url") ?? firstLine ?? all.get(":path");
  const host = all.get("host") ?? all.get(":authority");
  return {
    headers: Object.fromEntries([...all].filter(([name]) => /^[\w-]+$/.test(name))),
    url: target?.startsWith("/") ? host && `https://${host}${target}` : target,
    bodies: possibleBodies(body, /chunked/i.test(all.get("transfer-encoding") ?? "")),
  };
}
