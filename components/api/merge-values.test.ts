import { expect, test } from "vitest";
import { isSame, merge } from "./merge-values";

test("what I left alone follows them, and what I typed stays", () => {
  const base = { name: "a", brand: "a", code: "a", location: { in: "HEADER", name: "a" } };
  const mine = { name: "mine", brand: "a", code: "mine", location: { in: "HEADER", name: "mine" } };
  const theirs = { name: "a", brand: "theirs", code: "theirs", location: { in: "QUERY", name: "a" } };
  expect(merge(base, mine, theirs)).toEqual({ ...mine, brand: "theirs", location: { in: "QUERY", name: "mine" } });
});

test("a list gets what each of us added and removed", () => {
  const rows = (names) => [...names].map((name) => ({ name }));
  expect(merge(rows("abc"), rows("bcdf"), rows("acef"))).toEqual(rows("cdfe"));
});

test("the order of a list counts, and that of a record doesn't", () => {
  expect(isSame({ a: 1, b: [1, 2], c: undefined }, { b: [1, 2], a: 1 })).toBe(true);
  expect(isSame([1, 2], [2, 1])).toBe(false);
  expect(isSame({ a: null }, {})).toBe(false);
});
