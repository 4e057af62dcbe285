export type SchemaObject = Record<string, unknown>;

/** Keywords whose value is a schema, or a list of them. */
const HOLD_SCHEMAS = new Set([
  ...["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "contentSchema"],
  ...["items", "prefixItems", "contains", "unevaluatedItems"],
  ...["additionalProperties", "propertyNames", "unevaluatedProperties"],
]);
/** Keywords whose value has a schema under each name. */
const NAME_SCHEMAS = new Set([
  ...["properties", "patternProperties", "dependentSchemas", "dependencies"],
  ...["$defs", "definitions"],
]);

export function isObject(value: unknown): value is SchemaObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A schema and every one within it, with their paths. Data that only looks like one, as in `const`, is left out. */
export function* subschemas(schema: unknown, path: string[] = []): Generator<[SchemaObject, path: string[]]> {
  if (!isObject(schema)) return;
  yield [schema, path];
  for (const [keyword, value] of Object.entries(schema)) {
    if (NAME_SCHEMAS.has(keyword) ? isObject(value) : HOLD_SCHEMAS.has(keyword) && Array.isArray(value)) {
      for (const [key, member] of Object.entries(value as object)) yield* subschemas(member, [...path, keyword, key]);
    } else if (HOLD_SCHEMAS.has(keyword)) {
      yield* subschemas(value, [...path, keyword]);
    }
  }
}

/** The steps of a JSON Pointer, such as `/lines/0`. */
export function stepsOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}
