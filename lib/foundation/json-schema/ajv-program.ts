// The program of the thread that runs Ajv. Node.js loads it as it is, so it imports nothing of ours.
import { createContext, Script } from "node:vm";
import { parentPort, receiveMessageOnPort, type MessagePort } from "node:worker_threads";
import addFormats from "ajv-formats";
import { Ajv2020, MissingRefError, type AnySchema, type ErrorObject, type ValidateFunction } from "ajv/dist/2020.js";

export interface Check {
  id: number;
  owner: string;
  schema: string;
  data: Uint8Array;
  timeLimitMs: number;
}

export type Finding =
  | { kind: "fits" | "too_slow" | "endless" }
  | { kind: "misfit" | "invalid_schema"; errors: ErrorObject[] }
  | { kind: "missing_ref"; ref: string }
  | { kind: "unusable_schema"; reason: string };

const MAX_COMPILED = 2000;
const MAX_ERRORS = 50;
const TURN_MS = 20;

/** Many patterns in use escape characters that the `u` flag forbids to, as in `[\w\_]`. */
function regExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}
regExp.code = "regExp";

/** Beyond 2^53, parsing has rounded a number, and its last digits can't be held against it. */
function isRounded(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function asDecimal(value: number): [digits: bigint, exponent: number] {
  const [, whole, fraction = "", exponent] = /^(-?\d)\.?(\d*)e(.*)$/.exec(value.toExponential()) as string[];
  return [BigInt(whole + fraction), Number(exponent) - fraction.length];
}

/** In decimal. Ajv divides floats, by which 19.99 is no multiple of 0.01. */
function isMultiple(step: number, value: number): boolean {
  if (isRounded(value) || isRounded(step)) return true;
  const [[digits, exponent], [stepDigits, stepExponent]] = [asDecimal(value), asDecimal(step)];
  const scale = 10n ** BigInt(Math.abs(exponent - stepExponent));
  return (exponent >= stepExponent ? (digits * scale) % stepDigits : digits % (stepDigits * scale)) === 0n;
}

/** In linear time. Ajv compares every object with every other. */
function hasUniqueItems(isWanted: boolean, items: unknown[]): boolean {
  let rounded = 0;
  function canonical(value: unknown): string {
    if (isRounded(value)) return `#${rounded++}`;
    if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    const members = Object.entries(value).map(([name, member]) => `${JSON.stringify(name)}:${canonical(member)}`);
    return `{${members.sort().join()}}`;
  }
  return !isWanted || new Set(items.map(canonical)).size === items.length;
}

const LENIENT = { strict: false, logger: false } as const;
const isSchema = new Ajv2020(LENIENT).compile({ $ref: "https://json-schema.org/draft/2020-12/schema" });

/** Each schema has an Ajv of its own, so that two may have the same `$id` and neither can refer to the other. */
function compile(schema: AnySchema): ValidateFunction {
  const ajv = new Ajv2020({
    ...LENIENT,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    inlineRefs: false,
    code: { regExp, optimize: false },
  });
  addFormats(ajv, { keywords: false });
  // Ajv refuses `id`, which is an unknown keyword like any other.
  for (const keyword of ["id", "multipleOf", "uniqueItems"]) ajv.removeKeyword(keyword);
  ajv.addKeyword({
    keyword: "multipleOf",
    type: "number",
    validate: isMultiple,
    errors: false,
    error: { message: ({ schema }) => `must be a multiple of ${schema as number}` },
  });
  ajv.addKeyword({
    keyword: "uniqueItems",
    type: "array",
    validate: hasUniqueItems,
    errors: false,
    error: { message: "must not have the same item twice" },
  });
  return ajv.compile(schema);
}

const compiled = new Map<string, ValidateFunction>();

function validatorFor(text: string): ValidateFunction | Finding {
  const known = compiled.get(text);
  if (known) return known;
  const schema = JSON.parse(text) as AnySchema;
  if (!isSchema(schema)) return { kind: "invalid_schema", errors: isSchema.errors ?? [] };
  try {
    const validate = compile(schema);
    if (compiled.size === MAX_COMPILED) compiled.clear();
    compiled.set(text, validate);
    return validate;
  } catch (error) {
    if (error instanceof MissingRefError) return { kind: "missing_ref", ref: error.missingRef };
    return error instanceof RangeError
      ? { kind: "endless" }
      : { kind: "unusable_schema", reason: (error as Error).message };
  }
}

// Only a script's timeout interrupts a regular expression without ending the thread.
const script = new Script("validate(value)");
const context = createContext();

function run({ schema, data, timeLimitMs }: Check): Finding {
  const validate = validatorFor(schema);
  if (typeof validate !== "function") return validate;
  Object.assign(context, { validate, value: JSON.parse(new TextDecoder().decode(data)) as unknown });
  try {
    if (script.runInContext(context, { timeout: timeLimitMs })) return { kind: "fits" };
    return { kind: "misfit", errors: validate.errors?.slice(-MAX_ERRORS) ?? [] };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return { kind: "too_slow" };
    if (error instanceof RangeError) return { kind: "endless" };
    throw error;
  } finally {
    context.value = validate.errors = null;
  }
}

const port = parentPort as MessagePort;
const waiting = new Map<string, Check[]>();

function enqueue(check: Check): void {
  const line = waiting.get(check.owner) ?? [];
  waiting.set(check.owner, line);
  line.push(check);
}

port.on("message", (first: Check) => {
  enqueue(first);
  // An owner who has had a turn goes to the back, where this loop meets it again.
  for (const [owner, line] of waiting) {
    const end = performance.now() + TURN_MS;
    do {
      const check = line.shift() as Check;
      port.postMessage([check.id, run(check)]);
    } while (line.length > 0 && performance.now() < end);
    for (let next; (next = receiveMessageOnPort(port));) enqueue(next.message as Check);
    waiting.delete(owner);
    if (line.length > 0) waiting.set(owner, line);
  }
});
