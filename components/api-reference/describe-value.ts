import type { Schema as OwnSchema } from "./openapi-document";

export interface Field extends Value {
  name: string;
  required: boolean;
}

/** One of the forms that an object may take. Its label is shown only where there are several. */
export interface Shape {
  label?: string;
  names: string[];
  /** Described only when they are shown, since a schema may contain itself. */
  fields: () => Field[];
}

export interface Value {
  type: string;
  description?: string;
  deprecated?: boolean;
  /** The values that it may have, if they are listed. */
  choices: string[];
  limits: string[];
  /** Of the object, or of the objects in the list. */
  shapes: Shape[];
}

/** With the keywords that only an event type's schema uses. A schema may also be `true` or `false`. */
interface Schema extends OwnSchema {
  allOf?: Schema[];
  title?: string;
  deprecated?: boolean;
  nullable?: boolean;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
}

/** By a whole `$ref`, or by its last step. */
export type Schemas = Record<string, Schema>;

/** Empty for a bound that parsing has rounded, which is a number type's own. */
function inDigits(bound: number | undefined): string {
  if (bound === undefined || Math.abs(bound) > Number.MAX_SAFE_INTEGER) return "";
  return bound.toLocaleString("en", { maximumFractionDigits: 20 });
}

function range(least: number | undefined, most: number | undefined, unit = ""): string[] {
  const [from, to] = [least, most].map(inDigits);
  if (from && to) return [`${from} to ${to}${unit}`];
  return from ? [`At least ${from}${unit}`] : to ? [`At most ${to}${unit}`] : [];
}

function inWords(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function limitsOf(schema: Schema): string[] {
  const bounds = { Above: schema.exclusiveMinimum, Below: schema.exclusiveMaximum, "In steps of": schema.multipleOf };
  return [
    ...range(schema.minimum, schema.maximum),
    ...Object.entries(bounds).flatMap(([words, bound]) => (inDigits(bound) ? `${words} ${inDigits(bound)}` : [])),
    ...range(schema.minLength, schema.maxLength, " characters"),
    ...range(schema.minItems, schema.maxItems, " items"),
    ...(schema.pattern ? [`Matches \`${schema.pattern}\``] : []),
    ...(schema.default === undefined ? [] : [`Default \`${JSON.stringify(schema.default)}\``]),
    ...(schema.examples?.length ? [`Such as \`${inWords(schema.examples[0])}\``] : []),
  ];
}

/** One schema for a schema with its `$ref` and `allOf`. Its own keywords win. Adds what it follows to `followed`. */
function flatten({ $ref, allOf = [], ...own }: Schema, schemas: Schemas, followed: Set<string>): Schema {
  const isNew = $ref !== undefined && !followed.has($ref);
  const target = isNew ? (schemas[$ref] ?? schemas[$ref.slice($ref.lastIndexOf("/") + 1)]) : undefined;
  if (isNew) followed.add($ref);
  const parts = [...(target ? [target] : []), ...allOf].map((part) => flatten(part, schemas, followed));
  return parts.reduceRight((later, earlier) => {
    const properties = Object.entries(later.properties ?? {}).map(([name, property]): [string, Schema] => {
      const before = earlier.properties?.[name];
      return [name, before ? { allOf: [before, property] } : property];
    });
    return {
      ...earlier,
      ...later,
      properties:
        properties.length > 0 ? { ...earlier.properties, ...Object.fromEntries(properties) } : earlier.properties,
      required: [...(earlier.required ?? []), ...(later.required ?? [])],
    };
  }, own);
}

function choicesOf(schema: Schema): string[] {
  return (schema.enum ?? (schema.const === undefined ? [] : [schema.const])).map(inWords);
}

/** For a schema that names none. */
function impliedType(schema: Schema): string {
  if (schema.properties) return "object";
  const values = schema.enum ?? [schema.const];
  const type = typeof values[0];
  return ["string", "number", "boolean"].includes(type) && values.every((value) => typeof value === type)
    ? type
    : "any JSON";
}

function describeUnion(schema: Schema, members: Schema[], schemas: Schemas, followed: Set<string>): Value {
  const { type, properties, required } = schema;
  const values = members.map((member) =>
    describeValue({ allOf: [{ type, properties, required }, member] }, schemas, new Set(followed)),
  );
  const shapes = values.flatMap((value) => value.shapes);
  return {
    type: [...new Set(values.map(({ type }) => type))].join(" or "),
    description: schema.description ?? values.find(({ description }) => description)?.description,
    deprecated: schema.deprecated,
    choices: values.flatMap(({ choices }) => choices),
    limits: [...values.flatMap(({ limits }) => limits), ...limitsOf(schema)],
    shapes: shapes.map((shape, index) => ({ ...shape, label: shape.label ?? `Form ${index + 1}` })),
  };
}

/** Its label tells it from other forms: a field with one possible value, or its title. */
function shapeOf({ properties = {}, required = [], title }: Schema, schemas: Schemas): Shape {
  const members = Object.entries(properties).filter(([, property]) => (property as unknown) !== false);
  const [fixed] = members.flatMap(([name, property]) => {
    const choices = choicesOf(flatten(property, schemas, new Set()));
    return choices.length === 1 ? `${name}: ${choices[0]}` : [];
  });
  return {
    label: fixed ?? title,
    names: members.map(([name]) => name),
    fields: () =>
      members.map(([name, property]) => ({
        ...describeValue(property, schemas),
        name,
        required: required.includes(name),
      })),
  };
}

/** What a reader needs to know of a schema, in words. */
export function describeValue(given: Schema, schemas: Schemas, followed = new Set<string>()): Value {
  const schema = flatten(given, schemas, followed);
  const { description, deprecated, items, properties, additionalProperties: entries } = schema;
  const members = schema.anyOf ?? schema.oneOf;
  if (members) return describeUnion(schema, members, schemas, followed);

  const orNull = schema.nullable || (Array.isArray(schema.type) && schema.type.includes("null")) ? " or null" : "";
  const inner = items || (!properties && typeof entries === "object" ? entries : undefined);
  if (inner) {
    const item = describeValue(inner, schemas, followed);
    const each = item.limits.map((limit) => `Each: ${limit.charAt(0).toLowerCase()}${limit.slice(1)}`);
    const type = `${items ? "array" : "map"} of ${item.type}${orNull && `,${orNull}`}`;
    const limits = [...limitsOf(schema), ...each];
    return { ...item, type, description: description ?? item.description, deprecated, limits };
  }

  const types = [schema.format ?? schema.type ?? impliedType(schema)].flat();
  const shape = shapeOf(schema, schemas);
  return {
    type: (orNull ? types.filter((type) => type !== "null") : types).join(" or ") + orNull,
    description,
    deprecated,
    choices: choicesOf(schema),
    limits: limitsOf(schema),
    shapes: shape.names.length > 0 ? [shape] : [],
  };
}
