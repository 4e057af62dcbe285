import { expect, test } from "vitest";
import { JsonSchema } from "./json-schema";

const json = (value: unknown) => Buffer.from(typeof value === "string" ? value : JSON.stringify(value));
const problemsOf = (schema: unknown, data: unknown, owner = "one") =>
  new JsonSchema(json(schema)).findProblems(owner, json(data), "data");
const ownProblemsOf = (schema: unknown) => new JsonSchema(json(schema)).findOwnProblems("one", "schema");

test("a misfit is named by its path, and never by its value", async () => {
  const lines = { properties: { lines: { items: { properties: { "a/b": { type: "integer" } } } } } };
  for (const [schema, data, problems] of [
    [lines, { lines: [{}, { "a/b": "secret" }] }, { "data.lines.1.a/b": "Must be integer." }],
    [{ required: ["constructor"] }, {}, { "data.constructor": "Required." }],
    [{ additionalProperties: false }, { "a\0": 1 }, { "data.a\\u0000": "Unknown field." }],
    [{ enum: ["EUR", 1] }, '"USD"', { data: 'Must be one of "EUR",1.' }],
    [{ anyOf: [{ type: "string" }, { type: "null" }] }, 1, { data: "Must be string, or must be null." }],
    [{ format: "date-time" }, '"today"', { data: 'Must match format "date-time".' }],
    [{ multipleOf: 0.01 }, 19.999, { data: "Must be a multiple of 0.01." }],
    [{ uniqueItems: true }, '[{"a":1,"b":2},{"b":2,"a":1.0}]', { data: "Must not have the same item twice." }],
    [{ $async: true, type: "string" }, 1, { data: "Must be string." }],
    [{ type: "array", items: { $ref: "#" } }, [[[], [1]]], { "data.0.1.0": "Must be array." }],
    [{ $id: "https://example.com/same", type: "string" }, 1, { data: "Must be string." }],
    [{ $id: "https://example.com/same", type: "null" }, 1, { data: "Must be null." }],
    [false, 1, { data: "Not allowed." }],
  ]) {
    expect(await problemsOf(schema, data)).toEqual(problems);
  }
});

test("what real documents write is accepted, and so is the data that they mean", async () => {
  for (const [schema, data] of [
    [{ $schema: "http://json-schema.org/draft-07/schema#", id: "old", "x-go": 1, example: 1, format: "money" }, '"a"'],
    [{ discriminator: { propertyName: "kind" }, nullable: true, allOf: [{ type: "string", nullable: true }] }, null],
    [{ pattern: String.raw`^[a-z\_]+$` }, '"a_b"'],
    [{ pattern: String.raw`^\p{L}$` }, '"é"'],
    [{ items: { multipleOf: 0.01 } }, [19.99, 123456789.91, -0.07, 0]],
    ['{"type":"integer","format":"int64","maximum":9223372036854775807}', "9223372036854775807"],
    [{ uniqueItems: true }, '[9007199254740992,9007199254740993,1,"1"]'],
    [{ uniqueItems: true }, Array.from({ length: 50_000 }, (_, id) => ({ id }))],
  ]) {
    expect([await ownProblemsOf(schema), await problemsOf(schema, data)]).toEqual([null, null]);
  }
});

test("a schema that can't be used says where", async () => {
  const deep = '{"items":'.repeat(65) + "{}" + "}".repeat(65);
  for (const [schema, path, message] of [
    [[], "schema", /Expected a JSON Schema/],
    [{ properties: { a: { type: "text" } } }, "schema.properties.a.type", /Must be one of .*"string"/],
    [{ required: "a" }, "schema.required", /Must be array/],
    [{ items: { $ref: "https://example.com/line.json" } }, "schema.items.$ref", /nothing is fetched/],
    [{ items: { $ref: "#/$defs/Line" } }, "schema.items.$ref", /Line isn't in this schema/],
    [{ anyOf: [{ pattern: "(" }] }, "schema.anyOf.0.pattern", /Invalid regular expression/],
    [{ $ref: "#" }, "schema", /without end/],
    [{ properties: { ...Array(1001).fill(true) } }, "schema.properties", /At most 1,000/],
    [deep, "schema", /64 levels/],
  ]) {
    expect(await ownProblemsOf(schema)).toEqual({ [path]: expect.stringMatching(message) });
  }
});

test("a slow pattern is given up, and another owner needn't wait for all that its owner has queued", async () => {
  const order: string[] = [];
  const check = (owner: string, text: string) =>
    problemsOf({ pattern: "^(a+)+$" }, `"${text}"`, owner).finally(() => order.push(owner));
  // While the thread compiles this, the others line up.
  void ownProblemsOf({ properties: { ...Array(200).fill({ type: "string" }) } });
  const answers = [check("slow", `${"a".repeat(60)}!`), check("slow", "a"), check("other", "a")];
  expect(await Promise.all(answers)).toEqual([{ data: expect.stringContaining("took over 1 s") }, null, null]);
  expect(order).toEqual(["slow", "other", "slow"]);
});
