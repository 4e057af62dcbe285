import fc from "fast-check";
import { expect, test } from "vitest";
import { objectMembers } from "./json-spans";
import { mergeMembers } from "./merge-members";

const merge = (data, fresh) => mergeMembers(Buffer.from(data), objectMembers(Buffer.from(fresh))).toString();

test.each([
  [
    '{ "n" : 9007199254740993, "url" : null ,"p":5.0 }',
    '{"url": "é"}',
    '{ "n" : 9007199254740993, "url" : "é" ,"p":5.0 }',
  ],
  ['{"a":{"url":1}}', '{"url":1.0,"b\\"":[ ]}', '{"a":{"url":1},"url":1.0,"b\\"":[ ]}'],
  ["{ }", '{"a":1,"b":2}', '{ "a":1,"b":2}'],
  ['{"\\u0061":1,"b":2}', '{"b":"}","a":3}', '{"\\u0061":3,"b":"}"}'],
  ['{"a":1}', "{}", '{"a":1}'],
])("%s with %s is %s", (data, fresh, merged) => {
  expect(merge(data, fresh)).toBe(merged);
});

test("it reads as the spread of the two objects", () => {
  const object = fc
    .dictionary(fc.constantFrom("a", "b", "c", "é", '"'), fc.jsonValue())
    .map((value) => JSON.stringify(value, null, 1));
  const property = fc.property(object, object, (data, fresh) => {
    expect(JSON.parse(merge(data, fresh))).toEqual({ ...JSON.parse(data), ...JSON.parse(fresh) });
  });
  fc.assert(property, { seed: 1 });
});
