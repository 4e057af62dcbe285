import { resolve, type Schema } from "./openapi-document";

export interface Field extends Value {
  name: string;
  required: boolean;
}

/** One of the forms that an object may take. Only where there are several has it a label. */
export interface Shape {
  label?: string;
  fields: Field[];
}

export interface Value {
  type: string;
  description?: string;
  /** The values that it may have, if they are listed. */
  choices: string[];
  limits: string[];
  /** Of the object, or of the objects in the list. */
  shapes: Shape[];
}

type Schemas = Record<string, Schema>;

function range(least: number | undefined, most: number | undefined, unit = ""): string[] {
  const [from, to] = [least, most].map((bound) => bound?.toLocaleString("en"));
  if (from && to) return [`${from} to ${to}${unit}`];
  return from ? [`At least ${from}${unit}`] : to ? [`At most ${to}${unit}`] : [];
}

function limitsOf(schema: Schema): string[] {
  return [
    ...range(schema.minimum, schema.maximum),
    ...range(schema.minLength, schema.maxLength, " characters"),
    ...range(schema.minItems, schema.maxItems, " items"),
    ...(schema.pattern ? [`Matches \`${schema.pattern}\``] : []),
    ...(schema.default === undefined ? [] : [`Default \`${JSON.stringify(schema.default)}\``]),
    ...(schema.examples ? [`Such as \`${String(schema.examples[0])}\``] : []),
  ];
}

function describeUnion(schema: Schema, members: Schema[], schemas: Schemas): Value {
  const values = members.map((member) => describeValue(member, schemas));
  const shapes = values.flatMap((value) => value.shapes);
  const labelled = shapes.map(({ fields }, index) => {
    const fixed = fields.find(({ choices }) => choices.length === 1);
    return { fields, label: fixed ? `${fixed.name}: ${fixed.choices[0]}` : `Form ${index + 1}` };
  });
  return {
    type: [...new Set(values.map(({ type }) => type))].join(" or "),
    description: schema.description ?? values.find(({ description }) => description)?.description,
    choices: values.flatMap(({ choices }) => choices),
    limits: [...values.flatMap(({ limits }) => limits), ...limitsOf(schema)],
    shapes: shapes.length > 1 ? labelled : shapes,
  };
}

/** What a reader needs to know of a schema, in words. */
export function describeValue(given: Schema, schemas: Schemas): Value {
  const schema = resolve(given, schemas);
  const { description, items, properties, additionalProperties: entries } = schema;
  const members = schema.anyOf ?? schema.oneOf;
  if (members) return describeUnion(schema, members, schemas);

  const inner = items ?? (!properties && typeof entries === "object" ? entries : undefined);
  if (inner) {
    const item = describeValue(inner, schemas);
    const each = item.limits.map((limit) => `Each: ${limit.charAt(0).toLowerCase()}${limit.slice(1)}`);
    const type = `${items ? "array" : "map"} of ${item.type}`;
    return { ...item, type, description: description ?? item.description, limits: [...limitsOf(schema), ...each] };
  }

  const fields = Object.entries(properties ?? {}).map(([name, property]) => ({
    ...describeValue(property, schemas),
    name,
    required: schema.required?.includes(name) ?? false,
  }));
  return {
    type: schema.format ?? [schema.type ?? "any JSON"].flat().join(" or "),
    description,
    choices: (schema.enum ?? (schema.const === undefined ? [] : [schema.const])).map(String),
    limits: limitsOf(schema),
    shapes: fields.length > 0 ? [{ fields }] : [],
  };
}
