import type { FieldProblems } from "@/lib/foundation/errors";
import type { Finding } from "./ajv-program";
import { checkInThread } from "./ajv-thread";
import { isObject, subschemas, type SchemaObject } from "./subschemas";
import { dottedPath, wordErrors } from "./word-errors";

const MAX_SCHEMA_DEPTH = 64;
/** The time that Ajv takes to compile an object grows with the square of this. */
const MAX_PROPERTIES = 1000;
const TIME_LIMIT_MS = 1000;
const ENDLESS = "refers to itself without end, or is too big to be run.";

/** Ajv acts on these, or refuses them. In JSON Schema 2020-12 they are unknown keywords, which mean nothing. */
function dropForeignKeywords(schema: SchemaObject): void {
  delete schema.$async;
  // Beside a type, OpenAPI 3.0's `nullable` keeps the meaning that its author gave it.
  if (schema.nullable !== true || schema.type === undefined) delete schema.nullable;
}

function patternsIn({ pattern, patternProperties }: SchemaObject): [keyword: string, pattern: unknown][] {
  const names = isObject(patternProperties) ? Object.keys(patternProperties) : [];
  return [["pattern", pattern], ...names.map((name): [string, string] => ["patternProperties", name])];
}

/** A JSON Schema 2020-12, whatever its `$schema` says. Ajv is loaded, in another thread, when the first one is used. */
export class JsonSchema {
  private prepared: string | undefined;

  /** `bytes` is valid JSON. */
  constructor(private readonly bytes: Uint8Array) {}

  /** What keeps it from being used, by its path under `field`; null if nothing does. */
  async findOwnProblems(owner: string, field: string): Promise<FieldProblems | null> {
    const schema = this.parse();
    if (!isObject(schema) && typeof schema !== "boolean")
      return { [field]: "Expected a JSON Schema, which is an object." };
    const parts = [...subschemas(schema)];
    if (parts.some(([, path]) => path.length > MAX_SCHEMA_DEPTH)) {
      return { [field]: `Nested more than ${MAX_SCHEMA_DEPTH} levels deep. Move parts of it to $defs.` };
    }
    const pathOf = (find: (part: SchemaObject) => string | undefined): string => {
      for (const [part, path] of parts) {
        const keyword = find(part);
        if (keyword) return dottedPath(field, [...path, keyword]);
      }
      return field;
    };
    const tooWide = pathOf(({ properties }) =>
      isObject(properties) && Object.keys(properties).length > MAX_PROPERTIES ? "properties" : undefined,
    );
    if (tooWide !== field) return { [tooWide]: `At most ${MAX_PROPERTIES.toLocaleString("en")} in one object.` };

    const finding = await this.check(owner, Buffer.from("{}"));
    switch (finding.kind) {
      case "invalid_schema":
        // The first is the most exact. The others come from the metaschema's alternatives.
        return wordErrors(field, finding.errors.slice(0, 1));
      case "missing_ref": {
        const path = pathOf(({ $ref }) =>
          typeof $ref === "string" && finding.ref.endsWith($ref) ? "$ref" : undefined,
        );
        return { [path]: `${finding.ref} isn't in this schema, and nothing is fetched. Put it under $defs.` };
      }
      case "unusable_schema": {
        const isMeant = ([, pattern]: [string, unknown]): boolean => finding.reason.includes(`/${String(pattern)}/`);
        return { [pathOf((part) => patternsIn(part).find(isMeant)?.[0])]: `${finding.reason}.` };
      }
      case "endless":
        return { [field]: `It ${ENDLESS}` };
      default:
        return null;
    }
  }

  /** Where `data`, which is valid JSON, doesn't fit, by its path under `field`; null if it fits. */
  async findProblems(owner: string, data: Uint8Array, field: string): Promise<FieldProblems | null> {
    const finding = await this.check(owner, data);
    switch (finding.kind) {
      case "fits":
        return null;
      case "misfit":
        return wordErrors(field, finding.errors);
      case "too_slow":
        return {
          [field]: `Checking it against its schema took over ${TIME_LIMIT_MS / 1000} s. A pattern may be slow.`,
        };
      case "endless":
        return { [field]: `Its schema ${ENDLESS}` };
      default:
        throw new Error(`A schema that was accepted can't be used: ${finding.kind}`);
    }
  }

  private parse(): unknown {
    return JSON.parse(new TextDecoder().decode(this.bytes));
  }

  private check(owner: string, data: Uint8Array): Promise<Finding> {
    if (this.prepared === undefined) {
      const schema = this.parse();
      for (const [part] of subschemas(schema)) dropForeignKeywords(part);
      this.prepared = JSON.stringify(schema);
    }
    return checkInThread({ owner, schema: this.prepared, data, timeLimitMs: TIME_LIMIT_MS });
  }
}
