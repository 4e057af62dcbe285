// Deeper values stay on one line: indenting them would make the output grow with the square of the depth.
const MAX_INDENT = 16;
const LINE_STARTS = Array.from({ length: MAX_INDENT + 1 }, (_, depth) => `\n${"  ".repeat(depth)}`);

/** Indents JSON for reading. Numbers, escapes and key order stay as written; other text comes back unchanged. */
export function formatJsonText(text: string): string {
  if (!isJson(text)) return text;

  let output = "";
  let depth = 0;
  let previous = "";
  for (const token of tokens(text)) {
    const afterOpening = previous === "{" || previous === "[";
    if (token === "}" || token === "]") {
      if (!afterOpening && depth <= MAX_INDENT) output += LINE_STARTS[depth - 1];
      depth--;
    } else if (afterOpening || previous === ",") {
      output += LINE_STARTS[depth] ?? "";
    }
    if (token === "{" || token === "[") depth++;
    output += token === ":" ? ": " : token;
    previous = token;
  }
  return output;
}

function* tokens(json: string): Generator<string> {
  const tokenStart = /[{}[\],:"]|[\w.+-]+/g;
  for (let match = tokenStart.exec(json); match; match = tokenStart.exec(json)) {
    if (match[0] === '"') {
      let at = match.index + 1;
      while (json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
      tokenStart.lastIndex = at + 1;
    }
    yield json.slice(match.index, tokenStart.lastIndex);
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
