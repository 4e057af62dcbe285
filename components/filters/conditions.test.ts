import { expect, test } from "vitest";
import { conditionsFromJson, conditionsToJson } from "./conditions";

const row = (field, comparison, value = "") => ({ field, comparison, value });

test("rows become JSON, and JSON the same rows", () => {
  for (const [rows, json] of [
    [[], ""],
    [
      [row("data.id", "$gte", "9007199254740993"), row("data.zip", "$eq", '"1042"'), row("data.x", "missing")],
      '{"data.id": {"$gte": 9007199254740993}, "data.zip": {"$eq": "1042"}, "data.x": {"$exists": false}}',
    ],
    [
      [row("data.to", "$in", 'VN, Hà Nội, "a, b", 007, null, "True"'), row("data.to", "$ne", '""')],
      '{"$and": [{"data.to": {"$in": ["VN", "Hà Nội", "a, b", "007", null, "True"]}}, {"data.to": {"$ne": ""}}]}',
    ],
  ]) {
    expect(conditionsToJson(rows)).toBe(json);
    expect(conditionsFromJson(json)).toEqual(rows);
  }
  expect(conditionsToJson([row(" ", "$eq"), row(" data.paid ", "$in", " TRUE ,,x ,")])).toBe(
    '{"data.paid": {"$in": [true, "x"]}}',
  );
  expect(conditionsToJson([row("data.to", "$in", "“VN”, „10, 42“, a “b”")])).toBe(
    '{"data.to": {"$in": ["VN", "10, 42", "a “b”"]}}',
  );
  expect(conditionsFromJson(' {"type": "a", "data.n": {"$gt": 1, "$lt": 2.50}}')).toEqual([
    row("type", "$eq", "a"),
    row("data.n", "$gt", "1"),
    row("data.n", "$lt", "2.50"),
  ]);
});

test("what rows can't say is left to JSON", () => {
  const texts = [
    "{",
    "[]",
    '{"$or": [{"a": 1}]}',
    '{"a": {"$not": {"$gt": 1}}}',
    '{"a": [1]}',
    '{"a": {"b": 1}}',
    '{"a": {}}',
  ];
  expect(texts.filter(conditionsFromJson)).toEqual([]);
});
