import { expect, test } from "vitest";
import { compileFilter, FilterError } from "./filter";

const EVENT = {
  id: "evt_01KDQ3V5B8M2W7X4T9RZC6HNFA",
  type: "Order.Created",
  occurredAt: new Date("2026-09-01T12:00:00Z"),
  data: `{
    "amount": 100, "zero": -0, "country": "VN", "zip": "1042", "paid": false, "note": null, "none": [],
    "big": 9007199254740993, "low": -9007199254740993, "round": 1e21, "tags": ["a", "b"], "to": {"city": "Huế", "n": 1},
    "items": [{"sku": "x", "n": 1, "gift": true}, {"sku": "y", "n": 5}], "codes": {"0": "zero"}
  }`,
};
const failed = (json) => compileFilter(json).failedCondition(EVENT);
const lines = (text) => text.trim().split(/\s*\n\s*/);

test("these conditions hold", () => {
  const holding = lines(`
    "data.amount": 100.0, "data.zero": 0, "data.paid": false, " data.country ": {" $EQ ": "VN"}
    "data.amount": {"$gte": 100, "$lte": 1e2, "$gt": 99.5, "$lt": 101, "$ne": "100"}
    "data.country": {"$in": ["VN", "PH"], "$nin": ["vn"], "$gt": "PH", "$exists": true, "$not": {"$in": []}}
    "data.big": {"$eq": 9007199254740993, "$gt": 9007199254740992, "$lt": 9007199254740994, "$nin": [9007199254740992]}
    "data.big": {"$gt": 9007199254740992.0}, "data.low": {"$lt": -9007199254740992}
    "data.big": {"$gt": 100}
    "data.round": 1000000000000000000000
    "data.tags": "a", "data.tags.1": "b", "data.items.sku": "y", "data.items.0.n": 1, "data.codes.0": "zero"
    "data.tags": {"$eq": ["a", "b"], "$in": ["b", "z"], "$nin": ["z"]}, "data.items.n": {"$gt": 4, "$lt": 2}
    "data.to": {"n": 1, "city": "Hu\\u1ebf"}, "data.items": {"sku": "y", "n": 5}, "data.none": []
    "data.note": {"$eq": null, "$exists": true}, "data.items.gift": null, "data.amount.x": {"$exists": false}
    "data.gone": {"$eq": null, "$ne": 1, "$nin": [1], "$exists": false, "$not": {"$gt": 0}}
    "data.constructor": {"$exists": false}, "data.tags.length": {"$exists": false}, "data.tags.2": null
    "$or": [{"data.amount": 1}, {"$and": [{"data.paid": false}, {"$not": {"data.country": "PH"}}]}]
    "type": {"$in": ["order.CREATED"]}, "id": "evt_01KDQ3V5B8M2W7X4T9RZC6HNFA"
    "timestamp": {"$eq": "2026-09-01T19:00+07:00", "$gt": "2026-09-01", "$lte": "2026-09-01 12:00:00z"}
  `);
  expect(holding.map((members) => failed(`{${members}}`)).filter(Boolean)).toEqual([]);
});

test("these fail, and each is named", () => {
  const failing = lines(`
    {"data.amount":{"$eq":"100"}}
    {"data.amount":{"$ne":100}}
    {"data.amount":{"$gt":100}}
    {"data.amount":{"$gte":100.5}}
    {"data.amount":{"$lt":100}}
    {"data.amount":{"$lte":99}}
    {"data.zip":{"$gt":1}}
    {"data.country":{"$in":["vn"]}}
    {"data.country":{"$not":{"$gt":"A","$lt":"Z"}}}
    {"data.big":{"$eq":9007199254740992}}
    {"data.big":{"$lte":9007199254740992}}
    {"data.low":{"$in":[-9007199254740992]}}
    {"data.tags":{"$nin":["a"]}}
    {"data.tags":{"$eq":["b","a"]}}
    {"data.to":{"$eq":{"n":1}}}
    {"data.items.sku":{"$ne":"x"}}
    {"data.items.gift":{"$exists":false}}
    {"data.none":{"$eq":null}}
    {"data.note":{"$gte":0}}
    {"data.gone":{"$lt":1}}
    {"data.gone":{"$ne":null}}
    {"data.gone":{"$exists":true}}
    {"$or":[{"data.amount":1},{"data.paid":true}]}
    {"$not":{"data.amount":100}}
    {"timestamp":{"$gt":"2026-09-01T11:00:00-02:00"}}
  `);
  expect(failing.map(failed)).toEqual(failing);
  expect(failed('{"type": "order.created", "$and": [{"data.amount": {"$gt": 1, "$lt": 5}}, {"data.x": 1}]}')).toBe(
    '{"data.amount":{"$lt":5}}',
  );
  expect(failed(JSON.stringify({ "data.country": "😀".repeat(500) }))).toMatch(/^.{1,200}…$/u);
});

test("a bad filter says what is wrong", () => {
  const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
  const negated = (depth, inner) => (depth === 0 ? inner : { $not: negated(depth - 1, inner) });
  for (const [filter, message] of [
    [[], "Expected an object"],
    [{ amount: 1 }, "as in data.amount"],
    [{ "type.x": 1 }, "is no field"],
    [{ "data.items[0]": 1 }, "data.items.0.sku"],
    [{ "data.": 1 }, "one dot"],
    [{ data: { country: "VN" } }, "with dots"],
    [{ "data.order": { total: { $gt: 0 } } }, "with dots"],
    [{ "data.a": { $regex: "x" } }, "$regex is no operator"],
    [{ $where: "1" }, "$where can't stand here"],
    [{ "data.a": { $in: "VN" } }, "$in takes a list"],
    [{ "data.a": { $gt: null } }, "$gt takes a number or a text"],
    [{ "data.a": { $exists: "true" } }, "true or false"],
    [{ $or: [] }, "needs a condition"],
    [{ $or: [{}] }, "empty object"],
    [{ type: "order.*" }, "no wildcards"],
    [{ type: ["a", "b"] }, "use $in"],
    [{ timestamp: { $gt: "2026-09-01T12:00" } }, "with its zone"],
    ['{"data.a": {"$gt": 1}, "data.a": {"$lt": 5}}', "stands twice"],
    [negated(10, { type: "a" }), "10 deep"],
    [{ $or: many(101, (n) => ({ "data.a": n })) }, "100 conditions"],
    [{ "data.a": { $in: many(101, (n) => [n]) } }, "100 conditions"],
    [{ "data.a": negated(100, { $eq: 1 }) }, "100 conditions"],
  ]) {
    const compile = () => compileFilter(typeof filter === "string" ? filter : JSON.stringify(filter));
    expect(compile, message).toThrow(FilterError);
    expect(compile).toThrow(message);
  }
  expect(failed(JSON.stringify({ $or: many(100, () => ({ "data.amount": { $in: many(101, Number) } })) }))).toBeNull();
});
