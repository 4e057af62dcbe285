// A webhook's filter: MongoDB's query form, with its rules for lists and for what is missing, and a few of its operators.
import { isObject, parseExactly, printExactly } from "./exact-json";

/** An event, as a filter and a transformation see it. */
export interface EventView {
  id: string;
  type: string;
  timestamp: string;
  data: unknown;
}

/** Answers with the condition that the event fails, which never quotes the event, or with null. */
export type Filter = (event: EventView) => string | null;

/** Of all that a path leads to: nothing where it is missing, and several values where it goes through a list. */
type Test = (found: unknown[]) => boolean;

export class FilterError extends Error {}

const ROOTS = ["id", "type", "timestamp", "data"];
const MAX_CONDITIONS = 100;
const MAX_DEPTH = 10;
const MAX_QUOTED_LENGTH = 200;

const isNumber = (value: unknown): value is number | bigint => typeof value === "number" || typeof value === "bigint";

/** JavaScript compares a bigint with a number exactly. Values of different kinds have no order. */
function compare(one: unknown, other: unknown): number {
  const isOrdered = isNumber(one) ? isNumber(other) : typeof one === "string" && typeof other === "string";
  if (!isOrdered) return NaN;
  return (one as number) < (other as number) ? -1 : Number((one as number) > (other as number));
}

function isEqual(one: unknown, other: unknown): boolean {
  if (isNumber(one)) return compare(one, other) === 0;
  if (Array.isArray(one)) {
    return (
      Array.isArray(other) && one.length === other.length && one.every((item, index) => isEqual(item, other[index]))
    );
  }
  if (!isObject(one) || !isObject(other)) return one === other;
  const names = Object.keys(one);
  const isShared = (name: string): boolean => Object.hasOwn(other, name) && isEqual(one[name], other[name]);
  return names.every(isShared) && names.length === Object.keys(other).length;
}

function follow(values: unknown[], name: string): unknown[] {
  return values.flatMap((value) => {
    if (isObject(value)) return Object.hasOwn(value, name) ? [value[name]] : [];
    if (!Array.isArray(value)) return [];
    return /^\d+$/.test(name) && Number(name) < value.length
      ? [value[Number(name)] as unknown]
      : follow(value.filter(isObject), name);
  });
}

/** A list meets a condition if it does, or any of its items. */
function any(meets: (value: unknown) => boolean): Test {
  return (found) => found.some((value) => meets(value) || (Array.isArray(value) && value.some(meets)));
}

function not(test: Test): Test {
  return (found) => !test(found);
}

/** Null also stands for what is missing. */
function isOneOf(wanted: unknown[]): Test {
  const keyOf = (value: unknown): unknown =>
    typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER && Number.isInteger(value)
      ? BigInt(value)
      : value;
  const simple = new Set(wanted.filter((value) => !(value instanceof Object)).map(keyOf));
  const compound = wanted.filter((value) => value instanceof Object);
  const isThere = any((value) => simple.has(keyOf(value)) || compound.some((each) => isEqual(each, value)));
  return (found) => (found.length === 0 ? simple.has(null) : isThere(found));
}

function listFor(operator: string, operand: unknown): unknown[] {
  if (!Array.isArray(operand)) throw new FilterError(`${operator} takes a list.`);
  return operand;
}

function ordered(operator: string, holds: (order: number) => boolean): (operand: unknown) => Test {
  return (operand) => {
    if (Number.isNaN(compare(operand, operand))) throw new FilterError(`${operator} takes a number or a text.`);
    return any((value) => holds(compare(value, operand)));
  };
}

const OPERATORS: Record<string, (operand: unknown) => Test> = {
  $eq: (operand) => isOneOf([operand]),
  $ne: (operand) => not(isOneOf([operand])),
  $gt: ordered("$gt", (order) => order > 0),
  $gte: ordered("$gte", (order) => order >= 0),
  $lt: ordered("$lt", (order) => order < 0),
  $lte: ordered("$lte", (order) => order <= 0),
  $in: (operand) => isOneOf(listFor("$in", operand)),
  $nin: (operand) => not(isOneOf(listFor("$nin", operand))),
  $exists(operand) {
    if (typeof operand !== "boolean") throw new FilterError("$exists takes true or false.");
    return (found) => found.length > 0 === operand;
  },
  $not(operand) {
    const tests = operatorsIn(operand).map(([operator, each]) => testFor(operator, each));
    return not((found) => tests.every((test) => test(found)));
  },
};

function testFor(operator: string, operand: unknown): Test {
  const make = OPERATORS[operator.trim().toLowerCase()];
  if (!make) throw new FilterError(`${operator} is no operator for a field. Use ${Object.keys(OPERATORS).join(", ")}.`);
  return make(operand);
}

const isOperator = (name: string): boolean => name.trim().startsWith("$");

function hidesOperator(value: unknown): boolean {
  return isObject(value) && Object.entries(value).some(([name, member]) => isOperator(name) || hidesOperator(member));
}

/** A bare value is one for `$eq`. */
function operatorsIn(condition: unknown): [operator: string, operand: unknown][] {
  if (!hidesOperator(condition)) return [["$eq", condition]];
  const entries = Object.entries(condition as object);
  if (entries.every(([name]) => isOperator(name))) return entries;
  throw new FilterError('Name a field inside another with dots, as in {"data.order.total": {"$gt": 0}}.');
}

function quote(condition: unknown): string {
  const text = printExactly(condition);
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…` : text;
}

function compileField(path: string, condition: unknown): Filter[] {
  const names = path.trim().split(".");
  if (!ROOTS.includes(names[0] as string))
    throw new FilterError(`Start "${path}" with one of ${ROOTS.join(", ")}, as in data.amount.`);
  if (names.length === 1 && isObject(condition) && !hidesOperator(condition)) {
    throw new FilterError('Name a field of the data with dots, as in {"data.country": "VN"}. For all of it, use $eq.');
  }
  return operatorsIn(condition).map(([operator, operand]) => {
    const [test, failed] = [testFor(operator, operand), quote({ [path]: { [operator]: operand } })];
    return (event) => (test(names.reduce(follow, [event])) ? null : failed);
  });
}

function all(filters: Filter[]): Filter {
  return (event) => filters.reduce<string | null>((failed, filter) => failed ?? filter(event), null);
}

function compileQuery(query: unknown, depth: number, count: (conditions: number) => void): Filter {
  if (!isObject(query)) throw new FilterError('Expected an object, such as {"data.amount": {"$gte": 100}}.');
  if (depth > MAX_DEPTH) throw new FilterError(`Conditions can be nested ${MAX_DEPTH} deep.`);
  const inner = (each: unknown): Filter => compileQuery(each, depth + 1, count);

  function compileMember([name, operand]: [string, unknown]): Filter | Filter[] {
    if (!isOperator(name)) return compileField(name, operand);
    const [operator, failed] = [name.trim().toLowerCase(), quote({ [name]: operand })];
    if (operator === "$not") {
      const filter = inner(operand);
      return (event) => (filter(event) === null ? failed : null);
    }
    if (operator !== "$and" && operator !== "$or")
      throw new FilterError(`${name} can't stand here. Use $and, $or, $not or a field's name.`);
    const filters = listFor(operator, operand).map(inner);
    if (filters.length === 0) throw new FilterError(`${operator} needs a condition.`);
    return operator === "$and"
      ? all(filters)
      : (event) => (filters.some((filter) => filter(event) === null) ? null : failed);
  }
  const filters = Object.entries(query).flatMap(compileMember);
  count(filters.length);
  return all(filters);
}

/** From its JSON text. Throws a `FilterError` that says what is wrong with it. */
export function compileFilter(json: string): Filter {
  let total = 0;
  return compileQuery(parseExactly(json), 1, (conditions) => {
    if ((total += conditions) > MAX_CONDITIONS) throw new FilterError(`At most ${MAX_CONDITIONS} conditions.`);
  });
}
