// A simple filter as the rows of a form, and back. Values stay JSON text throughout, which keeps a large integer's digits.
import { isRecord } from "@/components/api/merge-values";
import { arrayItems, objectMembers } from "@/lib/wire/json-spans";

export const COMPARISONS = {
  $eq: "is",
  $ne: "is not",
  $gt: "is over",
  $gte: "is at least",
  $lt: "is under",
  $lte: "is at most",
  $in: "is one of",
  $nin: "is none of",
  exists: "exists",
  missing: "is missing",
};

export interface Condition {
  field: string;
  comparison: keyof typeof COMPARISONS;
  /** As typed. */
  value: string;
}

export const takesValue = ({ comparison }: Condition): boolean => comparison.startsWith("$");
export const takesList = (comparison: string): boolean => comparison === "$in" || comparison === "$nin";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** A number, true, false, null or a text in quotes. */
function isScalar(json: string): boolean {
  const value = parse(json);
  return value !== undefined && !(value instanceof Object);
}

/** Phones and word processors curl the quotes around a value. */
function straightened(typed: string): string {
  return typed.replace(/(^|,)(\s*)[“„]([^“”"]*)[”“](?=\s*(?:,|$))/g, '$1$2"$3"');
}

/** Whatever isn't a JSON scalar is a text. */
export function valueToJson(typed: string): string {
  const text = straightened(typed).trim();
  if (/^(true|false|null)$/i.test(text)) return text.toLowerCase();
  return isScalar(text) ? text : JSON.stringify(text);
}

/** A text goes without its quotes where it would be read back the same. */
function valueFromJson(json: string): string {
  const value = parse(json);
  return typeof value === "string" && /^[^,"\p{C}]+$/u.test(value) && valueToJson(value) === json ? value : json;
}

function operationOf({ comparison, value }: Condition): string {
  if (comparison === "exists" || comparison === "missing") return `"$exists": ${comparison === "exists"}`;
  if (!takesList(comparison)) return `"${comparison}": ${valueToJson(value)}`;
  const items = straightened(value).match(/"(?:[^"\\]|\\.)*"|[^,\s][^,]*/g) ?? [];
  return `"${comparison}": [${items.map(valueToJson).join(", ")}]`;
}

/** Empty if there are none. A blank row is none. */
export function conditionsToJson(conditions: Condition[]): string {
  const members = conditions
    .filter(({ field, value }) => (field + value).trim() !== "")
    .map((condition) => ({ name: JSON.stringify(condition.field.trim()), operation: operationOf(condition) }));
  if (members.length === 0) return "";
  const printed = members.map(({ name, operation }) => `${name}: {${operation}}`);
  const isEachFieldOnce = new Set(members.map(({ name }) => name)).size === members.length;
  return isEachFieldOnce ? `{${printed.join(", ")}}` : `{"$and": [{${printed.join("}, {")}}]}`;
}

function membersOf(json: string): [name: string, json: string][] {
  return [...objectMembers(encoder.encode(json))].map(([name, span]) => [name, decoder.decode(span)]);
}

function itemsOf(json: string): string[] {
  return arrayItems(encoder.encode(json)).map((span) => decoder.decode(span));
}

function toCondition(field: string, operator: string, operand: string): Condition | null {
  if (operator === "$exists" && /^(true|false)$/.test(operand)) {
    return { field, comparison: operand === "true" ? "exists" : "missing", value: "" };
  }
  if (!operator.startsWith("$") || !(operator in COMPARISONS) || takesList(operator) !== operand.startsWith("["))
    return null;
  const values = takesList(operator) ? itemsOf(operand) : [operand];
  if (!values.every(isScalar)) return null;
  return { field, comparison: operator as Condition["comparison"], value: values.map(valueFromJson).join(", ") };
}

function toConditions(query: string): (Condition | null)[] {
  if (!isRecord(parse(query))) return [null];
  return membersOf(query).flatMap(([name, value]) => {
    if (name === "$and" && value.startsWith("[")) return itemsOf(value).flatMap(toConditions);
    if (name.trim().startsWith("$")) return [null];
    const operations = value.startsWith("{") ? membersOf(value) : [];
    if (operations.length === 0) return [toCondition(name, "$eq", value)];
    return operations.map(([operator, operand]) => toCondition(name, operator, operand));
  });
}

/** Null if rows can't say it. */
export function conditionsFromJson(json: string): Condition[] | null {
  const conditions = json.trim() === "" ? [] : toConditions(json);
  return conditions.every((condition) => condition !== null) ? conditions : null;
}
