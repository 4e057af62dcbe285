// Parsing and printing a number would round a big one, and make 1 of 1.0. These keep its digits.
import { parseDocument, visit } from "yaml";
import { StartupError } from "@/lib/foundation/errors";

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

// TypeScript doesn't know `rawJSON`, or a reviver's third argument, yet.
const { rawJSON } = JSON as unknown as { rawJSON: (text: string) => object };

/** For `JSON.stringify`, which prints each number as it was written. */
export function parseExactly(json: Uint8Array): unknown {
  return JSON.parse(Buffer.from(json).toString(), (_key, value: unknown, context?: { source: string }) =>
    typeof value === "number" && context ? rawJSON(context.source) : value,
  );
}

export function yamlToJson(yaml: string): string {
  // YAML counts a lone carriage return as a line break, and the library doesn't.
  const document = parseDocument(yaml.replace(/\r\n?/g, "\n"), { merge: true, stringKeys: true, intAsBigInt: true });
  if (document.errors[0]) throw document.errors[0];
  visit(document, {
    Scalar(_key, node) {
      const { value, source = "" } = node;
      if (typeof value !== "number" && typeof value !== "bigint") return;
      const digits = [source, String(value)].find((text) => JSON_NUMBER.test(text));
      if (!digits) throw new StartupError(`JSON has no number ${source}.`);
      node.value = rawJSON(digits);
    },
  });
  // Each of the most types that there can be may use one anchor several times.
  return JSON.stringify(document.toJS({ maxAliasCount: 10_000 }));
}
