import type { ErrorObject } from "ajv";
import type { FieldProblems } from "@/lib/foundation/errors";
import { stepsOf } from "./subschemas";

const MAX_PROBLEMS = 10;
const MAX_PATH_LENGTH = 200;
const MAX_MESSAGE_LENGTH = 300;

/** A name is escaped as in JSON, since it may hold what no text column can. */
export function dottedPath(root: string, steps: string[]): string {
  return JSON.stringify([root, ...steps].join(".").slice(0, MAX_PATH_LENGTH)).slice(1, -1);
}

/** The member that an error is about, where Ajv gives its object's path, and what it must be. */
function describe({ keyword, params, message = "", propertyName }: ErrorObject): [member: unknown, rule: string] {
  if (propertyName !== undefined) return [propertyName, `its name ${message}`];
  if ("missingProperty" in params) return [params.missingProperty, "required"];
  switch (keyword) {
    case "additionalProperties":
    case "unevaluatedProperties":
      return [params.additionalProperty ?? params.unevaluatedProperty, "unknown field"];
    case "type":
      return [undefined, `must be ${[params.type].flat().join(" or ")}`];
    case "const":
      return [undefined, `must be ${JSON.stringify(params.allowedValue)}`];
    case "enum":
      return [undefined, `must be one of ${JSON.stringify(params.allowedValues).slice(1, -1)}`];
    case "false schema":
      return [undefined, "not allowed"];
    default:
      return [undefined, message.replace("NOT", "not")];
  }
}

/** Such an error only sums up those before it. */
function isSummary({ keyword, params }: ErrorObject): boolean {
  return ["anyOf", "if", "propertyNames"].includes(keyword) || (keyword === "oneOf" && !params.passingSchemas);
}

/** Ajv stops at the first misfit, so several errors are the reasons why each of a value's allowed forms failed. */
export function wordErrors(root: string, errors: ErrorObject[]): FieldProblems {
  const rules = new Map<string, Set<string>>();
  for (const error of errors.filter((error) => !isSummary(error))) {
    const [member, rule] = describe(error);
    const path = dottedPath(root, [...stepsOf(error.instancePath), ...(typeof member === "string" ? [member] : [])]);
    rules.set(path, (rules.get(path) ?? new Set<string>()).add(rule));
  }
  const ending = rules.size > 1 ? ", in one of the allowed forms." : ".";
  return Object.fromEntries(
    [...rules].slice(0, MAX_PROBLEMS).map(([path, alternatives]) => {
      const text = [...alternatives].join(", or ").slice(0, MAX_MESSAGE_LENGTH).toWellFormed().replaceAll("\0", "");
      return [path, text.charAt(0).toUpperCase() + text.slice(1) + ending];
    }),
  );
}
