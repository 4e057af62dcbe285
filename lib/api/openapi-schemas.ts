import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.BaseSchema;
export type Describe = (schema: z.ZodType) => JsonSchema;

/** Any bytes, in the one form that every client generator knows. */
export const BYTES = { "application/octet-stream": { schema: { type: "string", format: "binary" } } };

function tidy({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: JsonSchema }): void {
  // These bounds are JavaScript's, not the field's.
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  // Zod leaves out the default of a field that is converted, as a query's `limit` is.
  if (zodSchema instanceof z.ZodDefault) jsonSchema.default ??= zodSchema.def.defaultValue;
}

/** Rewrites what is valid, but more than client generators can read. */
function forGenerators(schema: JsonSchema): JsonSchema {
  const { anyOf, allOf, pattern, ...rest } = schema;
  // Null is a JSON value already.
  const anyValue = anyOf?.find((member) => Object.keys(member).every((keyword) => keyword === "description"));
  if (anyValue) return { ...anyValue, ...rest };
  // Of several patterns, the last says the most.
  if (allOf && schema.type === "string") return { ...rest, ...allOf.at(-1) };
  // Python's regular expressions have no Unicode categories.
  if (typeof pattern !== "string") return schema;
  return { ...schema, pattern: pattern.replaceAll(String.raw`\P{Cc}`, String.raw`[^\x00-\x1f\x7f-\x9f]`) };
}

/**
 * Describes a schema as it is on the wire, which is its input side for replies too: they are encoded. Those with an id
 * are collected in `components`, and referred to.
 */
export function createDescriber(components: Record<string, JsonSchema>): Describe {
  return (schema) => {
    const generated = z.toJSONSchema(z.object({ schema }), { io: "input", unrepresentable: "any", override: tidy });
    const { properties, $defs } = JSON.parse(
      JSON.stringify(generated).replaceAll('"#/$defs/', '"#/components/schemas/'),
      (_key, part: unknown) => (part && typeof part === "object" ? forGenerators(part as JsonSchema) : part),
    ) as { properties: { schema: JsonSchema }; $defs?: Record<string, JsonSchema> };
    Object.assign(components, $defs);
    return properties.schema;
  };
}
