import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_DEPTH, scanJson } from "./json-scan";

function parses(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

test("it accepts exactly what JSON.parse does", () => {
  const piece = fc.constantFrom(...'{}[],:"\\/ \t\n\f\0-+.019eEuaFgé', "true", "nul", "null", "\\u00e9", '"a"', "");
  const damaged = fc
    .tuple(fc.json({ stringUnit: "binary-ascii" }), fc.nat(), fc.nat(2), piece)
    .map(([text, at, cut, put]) => text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut));
  const jumbled = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
  const texts = fc.oneof(
    damaged,
    jumbled,
    jumbled.map((text) => `"${text}"`),
    fc.stringMatching(/^[-+.01eE]{1,6}$/),
  );
  const agrees = (text) => (scanJson(Buffer.from(text)).problem === undefined) === parses(text);
  fc.assert(fc.property(texts, agrees), { seed: 1, numRuns: 10_000 });
});

test("it finds the raw members at their depth, however their name is spelt, and counts the values around them", () => {
  const text = '{"data":0,"events":[{"d\\u0061ta" : [1, {"data":2}] ,"type":"data"},{"data":"]"}]}';
  const { spans, values } = scanJson(Buffer.from(text), { name: "data", depth: 3 });
  expect([spans.map((span) => text.slice(...span)), values]).toEqual([['[1, {"data":2}]', '"]"'], 8]);
});

test("depth is limited", () => {
  const problemAt = (depth) => scanJson(Buffer.from("[".repeat(depth) + "]".repeat(depth))).problem;
  expect([MAX_DEPTH, MAX_DEPTH + 1, 100_000].map(problemAt)).toEqual([undefined, "depth", "depth"]);
});
