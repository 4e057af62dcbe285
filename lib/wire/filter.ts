// A webhook's filter: MongoDB's query form, with its rules for lists and for what is missing, and a few of its operators.
// A thread may load this from source, so the import names its file in full.
import { isObject, parseExactly, printExactly } from "./exact-json.ts";

export interface FilteredEvent {
  id: string;
  type: string;
  occurredAt: Date;
  /** JSON text. */
  data: string;
}

export interface Filter {
  json: string;
  conditions: number;
  /** The condition that the event fails, which never quotes the event, or null. */
  failedCondition(event: FilteredEvent): string | null;
}

export class FilterError extends Error {}

/** Answers with the condition that fails, or null. */
type Query = (event: object) => string | null;
/** A value that is missing is undefined. */
type Predicate = (value: unknown) => boolean;
/** Of one field, whose path may lead to several values. `some` says whether any of them meets a predicate. */
type Test = (some: (meets: Predicate) => boolean) => boolean;

interface Field {
  /** Gives an operand the spelling that the field's own value has. */
  spell(operand: unknown): unknown;
  /** Counts a condition against the limit. */
  count(): void;
}

const MAX_CONDITIONS = 100;
const MAX_DEPTH = 10;
const MAX_QUOTED_LENGTH = 200;
const USE_DOTS = 'Name a field inside another with dots, as in {"data.order.total": {"$gt": 0}}.';

function refuse(message: string): never {
  throw new FilterError(message);
}

const isNumber = (value: unknown): value is number | bigint => typeof value === "number" || typeof value === "bigint";

/** JavaScript compares a bigint with a number exactly. Values of different kinds have no order. */
function compare(one: unknown, other: unknown): number {
  const isOrdered = (isNumber(one) && isNumber(other)) || (typeof one === "string" && typeof other === "string");
  if (!isOrdered) return NaN;
  return one < other ? -1 : Number(one > other);
}

function isEqual(one: unknown, other: unknown): boolean {
  if (isNumber(one)) return compare(one, other) === 0;
  if (Array.isArray(one)) {
    return Array.isArray(other) && one.length === other.length && one.every((item, at) => isEqual(item, other[at]));
  }
  if (!isObject(one) || !isObject(other)) return one === other;
  const names = Object.keys(one);
  const isShared = (name: string): boolean => Object.hasOwn(other, name) && isEqual(one[name], other[name]);
  return names.every(isShared) && names.length === Object.keys(other).length;
}

/** A step is a member's name, or a list's index if it can be one. Any other goes through each object in a list. */
type Path = { name: string; index: number | undefined }[];

function leadsTo(value: unknown, path: Path, meets: Predicate, at = 0): boolean {
  const step = path[at];
  if (!step) return meets(value);
  if (isObject(value))
    return leadsTo(Object.hasOwn(value, step.name) ? value[step.name] : undefined, path, meets, at + 1);
  if (!Array.isArray(value)) return meets(undefined);
  if (step.index !== undefined) return leadsTo(value[step.index], path, meets, at + 1);
  return value.some((item) => isObject(item) && leadsTo(item, path, meets, at));
}

/** A list meets a condition if it does, or any of its items. */
function any(meets: Predicate): Test {
  const orAnItem: Predicate = (value) => meets(value) || (Array.isArray(value) && value.some(meets));
  return (some) => some(orAnItem);
}

function not(test: Test): Test {
  return (some) => !test(some);
}

/** The same for equal values. Null also stands for what is missing. */
function keyOf(value: unknown = null): unknown {
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? BigInt(value as number) : value;
}

function isOneOf(operands: unknown[], field: Field): Test {
  const wanted = operands.map((operand) => (operand === null ? null : field.spell(operand)));
  const keys = new Set(wanted.map(keyOf));
  // Each of these is compared by itself, and so costs as much as a condition.
  const compound = wanted.filter((value) => value instanceof Object);
  compound.slice(1).forEach(() => field.count());
  return any((value) =>
    value instanceof Object ? compound.some((each) => isEqual(each, value)) : keys.has(keyOf(value)),
  );
}

function listFor(operator: string, operand: unknown): unknown[] {
  return Array.isArray(operand) ? operand : refuse(`${operator} takes a list.`);
}

type Operator = (operand: unknown, field: Field) => Test;

function ordered(operator: string, holds: (order: number) => boolean): Operator {
  return (operand, field) => {
    if (!isNumber(operand) && typeof operand !== "string") refuse(`${operator} takes a number or a text.`);
    const bound = field.spell(operand);
    return any((value) => holds(compare(value, bound)));
  };
}

const OPERATORS: Record<string, Operator> = {
  $eq: (operand, field) => isOneOf([operand], field),
  $ne: (operand, field) => not(isOneOf([operand], field)),
  $gt: ordered("$gt", (order) => order > 0),
  $gte: ordered("$gte", (order) => order >= 0),
  $lt: ordered("$lt", (order) => order < 0),
  $lte: ordered("$lte", (order) => order <= 0),
  $in: (operand, field) => isOneOf(listFor("$in", operand), field),
  $nin: (operand, field) => not(isOneOf(listFor("$nin", operand), field)),
  $exists(operand) {
    if (typeof operand !== "boolean") refuse("$exists takes true or false.");
    return (some) => some((value) => value !== undefined) === operand;
  },
  $not(operand, field) {
    const tests = operatorsIn(operand).map(([operator, each]) => testFor(operator, each, field));
    return (some) => !tests.every((test) => test(some));
  },
};

const isOperator = (name: string): boolean => name.trim().startsWith("$");

function testFor(operator: string, operand: unknown, field: Field): Test {
  field.count();
  const make = OPERATORS[operator.trim().toLowerCase()];
  if (!make) refuse(`${operator} is no operator for a field. Use ${Object.keys(OPERATORS).join(", ")}.`);
  return make(operand, field);
}

function hidesOperator(value: unknown): boolean {
  return isObject(value) && Object.entries(value).some(([name, member]) => isOperator(name) || hidesOperator(member));
}

/** A bare value is one for `$eq`. */
function operatorsIn(condition: unknown): [operator: string, operand: unknown][] {
  if (!isObject(condition) || !hidesOperator(condition)) return [["$eq", condition]];
  return Object.keys(condition).every(isOperator) ? Object.entries(condition) : refuse(USE_DOTS);
}

const INSTANT = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d))?$/i;

function textFor(name: string, operand: unknown): string {
  return typeof operand === "string" ? operand.trim() : refuse(`${name} is a text. To name several, use $in.`);
}

/** The event's own fields, each with its `spell`. */
const ENVELOPE: Record<string, Field["spell"]> = {
  id: (operand) => textFor("id", operand).toLowerCase(),
  type(operand) {
    const type = textFor("type", operand).toLowerCase();
    return type.includes("*") ? refuse("A filter has no wildcards. Put a prefix in the webhook's events.") : type;
  },
  timestamp(operand) {
    const text = String(operand).trim();
    const time = INSTANT.test(text) ? Date.parse(text) : NaN;
    return Number.isNaN(time) ? refuse('Write a timestamp with its zone, as in "2026-09-01T12:00:00Z".') : time;
  },
};

function quote(condition: unknown): string {
  const text = printExactly(condition);
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…` : text;
}

function compileField(name: string, condition: unknown, count: () => void): Query[] {
  const dotted = name.trim();
  const isEnvelope = Object.hasOwn(ENVELOPE, dotted);
  if (!isEnvelope && !/^data(\.|$)/.test(dotted)) {
    refuse(`"${name}" is no field. Use id, type, timestamp, or one of the data's, as in data.amount.`);
  }
  if (/\.\.|\.$|\[[\d*]*\]/.test(dotted)) refuse(`Write "${name}" with one dot between names, as in data.items.0.sku.`);
  if (dotted === "data" && isObject(condition) && !hidesOperator(condition)) refuse(USE_DOTS);

  const path = dotted.split(".").map((step) => ({ name: step, index: /^\d+$/.test(step) ? Number(step) : undefined }));
  const field = { count, spell: ENVELOPE[dotted] ?? ((operand: unknown) => operand) };
  return operatorsIn(condition).map(([operator, operand]) => {
    const test = testFor(operator, operand, field);
    const failed = quote({ [name]: { [operator]: operand } });
    return (event) => (test((meets) => leadsTo(event, path, meets)) ? null : failed);
  });
}

function all(queries: Query[]): Query {
  return (event) => queries.reduce<string | null>((failed, query) => failed ?? query(event), null);
}

function compileQuery(query: unknown, depth: number, count: () => void): Query {
  if (!isObject(query)) refuse('Expected an object, such as {"data.amount": {"$gte": 100}}.');
  if (depth > MAX_DEPTH) refuse(`Conditions can be nested ${MAX_DEPTH} deep.`);
  if (depth > 1 && Object.keys(query).length === 0) refuse("An empty object is no condition.");
  const inner = (each: unknown): Query => compileQuery(each, depth + 1, count);

  function compileMember([name, operand]: [string, unknown]): Query | Query[] {
    if (!isOperator(name)) return compileField(name, operand, count);
    const operator = name.trim().toLowerCase();
    const failed = quote({ [name]: operand });
    if (operator === "$not") {
      const negated = inner(operand);
      return (event) => (negated(event) === null ? failed : null);
    }
    if (operator !== "$and" && operator !== "$or") refuse(`${name} can't stand here. Use $and, $or, $not or a field.`);
    const parts = listFor(operator, operand).map(inner);
    if (parts.length === 0) refuse(`${operator} needs a condition.`);
    return operator === "$and" ? parts : (event) => (parts.some((part) => part(event) === null) ? null : failed);
  }
  return all(Object.entries(query).flatMap(compileMember));
}

function countNames(json: string): number {
  return (json.match(/"(?:[^"\\]|\\.)*"\s*:?/g) ?? []).filter((text) => text.endsWith(":")).length;
}

/** From valid JSON text. Throws a `FilterError` that says what is wrong with it. */
export function compileFilter(json: string): Filter {
  const parsed = parseExactly(json);
  const printed = printExactly(parsed);
  if (countNames(printed) < countNames(json)) {
    refuse('A name stands twice in one object. Join its conditions, as in {"$gte": 1, "$lte": 9}, or use $and.');
  }
  let conditions = 0;
  const query = compileQuery(parsed, 1, () => {
    if (++conditions > MAX_CONDITIONS) refuse(`At most ${MAX_CONDITIONS} conditions.`);
  });
  // Reading exactly is many times slower, and rounding a large integer matters only beside another large number.
  const parse: (json: string) => unknown = /\d{16}|\de\+/.test(printed) ? parseExactly : JSON.parse;
  return {
    json,
    conditions,
    failedCondition: ({ id, type, occurredAt, data }) =>
      query({ id: id.toLowerCase(), type: type.toLowerCase(), timestamp: occurredAt.getTime(), data: parse(data) }),
  };
}
