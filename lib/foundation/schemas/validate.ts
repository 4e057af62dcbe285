import type { z } from "zod";
import { invalid, type FieldProblems } from "@/lib/foundation/errors";
import { RawJson } from "./fields";

const MAX_PROBLEMS = 200;
const MAX_FIELD_NAME_LENGTH = 200;
const MAX_FIELD_DEPTH = 3;
const KIND_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "Required." : `Expected ${KIND_NAMES[issue.expected] ?? issue.expected}.`;
    case "invalid_value":
      return `Expected one of: ${issue.values.join(", ")}.`;
    case "too_big":
      return `At most ${issue.maximum.toLocaleString("en")} ${issue.origin === "string" ? "characters" : "items"}.`;
    case "too_small":
      if (issue.origin === "string" && issue.minimum === 1) return "Can't be empty.";
      return `At least ${issue.minimum.toLocaleString("en")} ${issue.origin === "string" ? "characters" : "item"}.`;
    default:
      return undefined;
  }
}

type Problem = [path: PropertyKey[], message: string];

/** PostgreSQL refuses NUL in text, and half a surrogate pair has no UTF-8 form. One check covers every field. */
function unstorableText(value: unknown, path: PropertyKey[] = [], found: Problem[] = []): Problem[] {
  if (typeof value === "string") {
    if (value.includes("\0")) found.push([path, "Can't contain the NUL character (\\u0000)."]);
    else if (!value.isWellFormed()) found.push([path, "Contains half of a surrogate pair, which isn't text."]);
  } else if (typeof value === "object" && value !== null && !(value instanceof RawJson)) {
    // Nothing valid lies deeper, and the schema has refused it already.
    if (path.length > MAX_FIELD_DEPTH) return found;
    for (const [key, member] of Object.entries(value)) unstorableText(member, [...path, key], found);
  }
  return found;
}

function* schemaProblems(error: z.ZodError): Generator<Problem> {
  for (const issue of error.issues) {
    if (issue.code === "unrecognized_keys") {
      for (const key of issue.keys) yield [[...issue.path, key], "Unknown field."];
    } else {
      yield [issue.path, (issue.code === "invalid_key" ? issue.issues[0] : issue)?.message ?? issue.message];
    }
  }
}

function problemsOf(result: z.ZodSafeParseResult<unknown>, value: unknown): FieldProblems | null {
  const unstorable = unstorableText(value);
  if (!result.error && unstorable.length === 0) return null;
  const problems = new Map<string, string>();
  for (const source of [result.error ? schemaProblems(result.error) : [], unstorable]) {
    for (const [path, message] of source) {
      const field = path.map(String).join(".").slice(0, MAX_FIELD_NAME_LENGTH) || "body";
      if (!problems.has(field)) problems.set(field, message);
      if (problems.size >= MAX_PROBLEMS) break;
    }
  }
  return Object.fromEntries(problems);
}

/** The clean value, or a refusal that names every bad field. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value, { error: plainMessage });
  const problems = problemsOf(result, value);
  if (problems) throw invalid(problems);
  return result.data as z.output<Schema>;
}

/** As `validate`. Before it refuses, it asks `findProblems` about the fields that are well formed. */
export async function validateFully<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  findProblems?: (wellFormed: z.output<Schema>) => Promise<FieldProblems>,
): Promise<z.output<Schema>> {
  const result = schema.safeParse(value, { error: plainMessage });
  const problems = problemsOf(result, value);
  if (!problems) return result.data as z.output<Schema>;
  if (!findProblems || "body" in problems) throw invalid(problems);

  const malformed = new Set(Object.keys(problems).map((field) => field.split(".")[0]));
  const isWellFormed = ([field]: [string, unknown]): boolean => !malformed.has(field.split(".")[0]);
  const rest = schema.safeParse(Object.fromEntries(Object.entries(value as object).filter(isWellFormed)));
  const more = rest.success ? Object.entries(await findProblems(rest.data)).filter(isWellFormed) : [];
  throw invalid({ ...problems, ...Object.fromEntries(more) });
}
