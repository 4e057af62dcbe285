import querystring from "node:querystring";
import { StartupError } from "@/lib/foundation/errors";
import { isObject, stepsOf, subschemas } from "@/lib/foundation/json-schema/subschemas";
import { RawJson } from "@/lib/foundation/schemas/fields";
import type { PlatformType } from "@/lib/configuration/event-types/platform-type-schemas";
import type { JsonPart } from "@/lib/publishing/inbound/json-part";
import { parseExactly } from "./exact-json";

const METHODS = ["post", "put", "patch", "get", "delete"];
const MAX_REFS_IN_A_ROW = 20;

function firstOf(...parts: JsonPart[]): JsonPart | undefined {
  return parts.find((part) => part.exists);
}

/** A list's items are new objects each time, so a part is known by where it lies. */
function placeOf({ bytes }: JsonPart): number {
  return bytes.byteOffset;
}

/** Finds what `ref` names: in the document, or within the schema that it stands in, or a component by its `$id`. */
function lookUp(document: JsonPart, ref: string, within = document): JsonPart {
  if (ref === "#") return within;
  if (!ref.startsWith("#/")) {
    const components = document.at("components", "schemas");
    const name = components.names.find((name) => components.at(name, "$id").text === ref);
    if (name !== undefined) return components.at(name);
    throw new StartupError(
      `$ref ${ref} leads out of this file, and isn't followed. Bundle the document into one file.`,
    );
  }
  const steps = stepsOf(querystring.unescape(ref));
  const follow = (start: JsonPart): JsonPart =>
    steps.reduce((part, step) => (part.isList && part.items()[Number(step)]) || part.at(step), start);
  const found = firstOf(follow(document), follow(within));
  if (!found) throw new StartupError(`$ref ${ref} names nothing in this file.`);
  return found;
}

/** What a reference stands for. A schema with other keywords beside its `$ref` is more than that, and stays. */
function resolve(document: JsonPart, given: JsonPart, isSchema = false): JsonPart {
  let part = given;
  for (let count = 0; count < MAX_REFS_IN_A_ROW; count++) {
    const ref = part.at("$ref").text;
    if (ref === null || (isSchema && part.names.length > 1)) return part;
    part = lookUp(document, ref);
  }
  throw new StartupError(`$ref ${given.at("$ref").text} leads in a circle.`);
}

/** The schema by itself, with all that it refers to under its `$defs`, each once. */
function bundle(document: JsonPart, root: JsonPart): RawJson {
  const refs = new Map([[placeOf(root), "#"]]);
  const taken = new Set(root.at("$defs").names);
  const needed: [name: string, part: JsonPart][] = [];

  function refTo(part: JsonPart, ref: string): string {
    if (!refs.has(placeOf(part))) {
      let name = ref.slice(ref.lastIndexOf("/") + 1).replace(/[^\w.-]/g, "_");
      while (taken.has(name)) name += "_";
      taken.add(name);
      needed.push([name, part]);
      refs.set(placeOf(part), `#/$defs/${name}`);
    }
    return refs.get(placeOf(part)) as string;
  }

  function copy(part: JsonPart): unknown {
    const schema = parseExactly(part.bytes);
    for (const [each] of subschemas(schema)) {
      // It would change what the new references mean.
      delete each.$id;
      const { $ref: ref } = each;
      if (typeof ref === "string" && !/^#[^/]/.test(ref)) each.$ref = refTo(lookUp(document, ref, part), ref);
    }
    return schema;
  }

  const schema = copy(root);
  const definitions: [string, unknown][] = [];
  // Copying adds to the list, and this loop reaches those too.
  for (const [name, part] of needed) definitions.push([name, copy(part)]);
  if (isObject(schema) && definitions.length > 0) {
    schema.$defs = { ...(schema.$defs as object), ...Object.fromEntries(definitions) };
  }
  return new RawJson(Buffer.from(JSON.stringify(schema)));
}

function flagOf(name: string, ...holders: JsonPart[]): boolean {
  const part = firstOf(...holders.map((holder) => holder.at(name)));
  const value = part ? parseExactly(part.bytes) : false;
  if (typeof value !== "boolean") throw new StartupError(`${name} must be true or false.`);
  return value;
}

function readWebhook(document: JsonPart, name: string, given: JsonPart): PlatformType {
  const item = resolve(document, given);
  const operation = firstOf(...METHODS.map((method) => item.at(method)));
  if (!operation) throw new StartupError("It has no operation, such as post.");
  const body = resolve(document, operation.at("requestBody"));
  const mediaTypes = body.at("content").names;
  const media = body.at("content", mediaTypes.find((type) => /json/i.test(type)) ?? mediaTypes[0] ?? "");
  const schema = resolve(document, media.at("schema"), true);
  const named = media.at("examples").names.map((name) => resolve(document, media.at("examples", name)).at("value"));
  const example = firstOf(media.at("example"), ...named, schema.at("examples").first(), schema.at("example"));
  const texts = [operation, item, body, schema].flatMap((part) => [part.at("description"), part.at("summary")]);
  return {
    name,
    description: texts.find(({ text }) => text?.trim())?.text ?? "",
    schema: schema.exists ? bundle(document, schema) : null,
    example: example ? new RawJson(example.bytes) : null,
    enforceSchema: flagOf("x-enforce-schema", operation, item, ...(schema.exists ? [document] : [])),
    deprecated: flagOf("deprecated", operation),
  };
}

/** An event type for each of an OpenAPI 3.1 document's `webhooks`. Its request body is taken for the event's data. */
export function readWebhooks(document: JsonPart): PlatformType[] {
  const webhooks = document.at("webhooks");
  if (webhooks.names.length === 0) throw new StartupError("It has no `webhooks`, where OpenAPI 3.1 lists them.");
  return webhooks.names.map((name) => {
    try {
      return readWebhook(document, name, webhooks.at(name));
    } catch (error) {
      throw error instanceof StartupError ? new StartupError(`webhooks.${name}: ${error.message}`) : error;
    }
  });
}
