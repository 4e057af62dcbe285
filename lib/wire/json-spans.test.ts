import fc from "fast-check";
import { expect, test } from "vitest";
import { arrayItems, objectMembers } from "./json-spans";

const membersOf = (json: string) => [...objectMembers(Buffer.from(json))].map(([key, value]) => [key, `${value}`]);

test("members keep their bytes, without the space around them", () => {
  expect(
    membersOf('\uFEFF {\r\n "d\\u0061ta" : {"id":9007199254740993, "p":5.0} ,\t"s":"},\\"\\\\", "":[ ]}\n'),
  ).toEqual([
    ["data", '{"id":9007199254740993, "p":5.0}'],
    ["s", '"},\\"\\\\"'],
    ["", "[ ]"],
  ]);
});

test("the last of two equal keys wins, and empty containers hold nothing", () => {
  expect(membersOf('{"a":1,"a":2}')).toEqual([["a", "2"]]);
  expect(membersOf("{ } ")).toEqual([]);
  expect(arrayItems(Buffer.from(" [\n] "))).toEqual([]);
});

test("any values are cut out exactly as they were put in", () => {
  const values = fc.array(fc.json({ stringUnit: "binary-ascii" }));
  const property = fc.property(values, fc.constantFrom("", " ", "\r\n\t"), (texts, space) => {
    const array = `${space}[${texts.map((text) => space + text + space).join(",")}]${space}`;
    const object = `{${texts.map((text, index) => `"${index}"${space}:${space}${text}${space}`).join(",")}}`;
    expect(arrayItems(Buffer.from(array)).map(String)).toEqual(texts);
    expect(membersOf(object)).toEqual(Object.entries(texts));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("100,000 levels need no stack", () => {
  const deep = Buffer.from("[".repeat(100_000) + "]".repeat(100_000));
  expect(arrayItems(deep)[0]).toHaveLength(199_998);
});
