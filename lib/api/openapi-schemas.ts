import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.BaseSchema;
export type Describe = (schema: z.ZodType) => JsonSchema;

function tidy({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: JsonSchema }): void {
  // These bounds are JavaScript's, not the field's.
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  // Zod leaves out the default of a field that is converted, as a query's `limit` is.
  if (zodSchema instanceof z.ZodDefault) jsonSchema.default ??= zodSchema.def.defaultValue;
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
    ) as { properties: { schema: JsonSchema }; $defs?: Record<string, JsonSchema> };
    Object.assign(components, $defs);
    return properties.schema;
  };
}
