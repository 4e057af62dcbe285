import fc from "fast-check";
import { expect, test } from "vitest";
import { formatJsonText } from "./format-json";

test("numbers, escapes and key order stay as written", () => {
  expect(formatJsonText('{"id":9007199254740993,"10":[5.0,-1E+2,{ }],"s":"\\u0000\\/ ,\\""}')).toBe(
    '{\n  "id": 9007199254740993,\n  "10": [\n    5.0,\n    -1E+2,\n    {}\n  ],\n  "s": "\\u0000\\/ ,\\""\n}',
  );
});

test("the layout is JSON.stringify's", () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 6 }), (value) => {
    expect(formatJsonText(JSON.stringify(value, null, "\t"))).toBe(JSON.stringify(value, null, 2));
  });
  fc.assert(property, { seed: 1 });
});

test.each(["", "<p>Bad gateway</p>", '{"cut":"of', "[1 2]"])("%j is not JSON and comes back as it is", (text) => {
  expect(formatJsonText(text)).toBe(text);
});

test("deep nesting doesn't blow the output up", () => {
  const deep = "[".repeat(100_000) + "]".repeat(100_000);
  const formatted = formatJsonText(deep);
  expect(formatted.length).toBeLessThan(deep.length + 1000);
  expect(formatted.replace(/\s/g, "")).toBe(deep);
});
