// A client generator makes a class of each object and enum. Where the document has no name for one it makes one up, such
// as PublishBatchResponse202 or CreateSourceBodyType4, which changes when a status or a provider is added.
import { isDeepStrictEqual } from "node:util";
import { ROLES, SCOPES } from "@/lib/accounts/access/permissions";
import { tenantSchema } from "@/lib/accounts/tenants/tenant-schemas";
import { STEPS } from "@/lib/configuration/rotations/rotation-schemas";
import { webhookSchema } from "@/lib/configuration/webhooks/webhook-schemas";
import { ADAPTER_NAMES } from "@/lib/publishing/sources/source-kinds";
import { DELIVERY_ERRORS } from "@/lib/wire/delivery-errors";
import { DELIVERY_STATUSES } from "@/lib/wire/delivery-status";
import type { JsonSchema } from "./openapi-schemas";

/** Each is one type wherever it stands, so that a value from a reply can go into a request. */
const SHARED_ENUMS = Object.entries({
  DeliveryError: DELIVERY_ERRORS,
  DeliveryStatus: DELIVERY_STATUSES,
  RetryPolicy: webhookSchema.shape.retryPolicy.options,
  Role: ROLES,
  RotationStep: STEPS,
  Scope: SCOPES,
  SourceAdapter: ADAPTER_NAMES,
  TenantStatus: tenantSchema.shape.status.options,
  WebhookStatus: webhookSchema.shape.status.options,
});

type Components = Record<string, JsonSchema>;

interface Message {
  content?: { "application/json"?: { schema: JsonSchema } };
}

interface Operation {
  operationId: string;
  parameters: { name: string; schema: JsonSchema }[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

function pascalCase(text: string): string {
  const words = text.split(/[_-]/).map((word) => (word === word.toUpperCase() ? word.toLowerCase() : word));
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

/** Moves an object or an enum into the components. What is said of its use stays where it is used. */
function refer(components: Components, schema: JsonSchema, name: string): JsonSchema {
  if (schema.type !== "object" && !schema.enum && !schema.oneOf) return schema;
  const { description, default: byDefault, ...shape } = schema;
  components[name] ??= shape;
  if (!isDeepStrictEqual(components[name], shape)) return refer(components, schema, `${name}Value`);
  return { $ref: `#/components/schemas/${name}`, description, default: byDefault };
}

/** One form of a union is named by the field that tells it from the others. */
function formOf({ properties = {}, required = [] }: JsonSchema): string {
  const fixed = required.map((field) => (properties[field] as JsonSchema).const).find(Boolean);
  return typeof fixed === "string" ? pascalCase(fixed) : "";
}

/** Names the shared enums and the members of unions within a schema. Generators name any other part by its field. */
function nameParts(components: Components, schema: JsonSchema, name: string, isInUnion = false): JsonSchema {
  const [shared] = SHARED_ENUMS.find(([, values]) => isDeepStrictEqual(values, schema.enum)) ?? [];
  if (shared) return refer(components, schema, shared);

  const named = { ...schema };
  for (const keyword of ["anyOf", "oneOf"] as const) {
    // Zod nests a union that may also be null.
    const members: JsonSchema[] | undefined = schema[keyword]?.flatMap(
      (member): JsonSchema[] => member[keyword] ?? [member],
    );
    if (members) named[keyword] = members.map((member) => nameParts(components, member, name + formOf(member), true));
  }
  if (schema.items)
    named.items = nameParts(components, schema.items as JsonSchema, isInUnion ? name : `${name}Item`, isInUnion);
  if (schema.properties) {
    named.properties = Object.fromEntries(
      Object.entries(schema.properties).map(([field, part]) => [
        field,
        nameParts(components, part as JsonSchema, name + pascalCase(field)),
      ]),
    );
  }
  return isInUnion ? refer(components, named, name) : named;
}

/** A list is named by what it lists. */
function replyName({ properties = {} }: JsonSchema, operation: string): string {
  const listed = ((properties.data as JsonSchema | undefined)?.items as JsonSchema | undefined)?.$ref
    ?.split("/")
    .at(-1);
  return listed ? `${listed}${properties.nextCursor ? "Page" : "List"}` : `${operation}Reply`;
}

/** Gives a name in `components` to each operation's body and reply, and to those of their parts that need one. */
export function nameSchemas(components: Components, paths: Record<string, Record<string, object>>): void {
  for (const [name, schema] of Object.entries(components)) components[name] = nameParts(components, schema, name);

  function nameMessage(message: Message | undefined, nameOf: (schema: JsonSchema) => string): void {
    const json = message?.content?.["application/json"];
    if (!json) return;
    const name = nameOf(json.schema);
    json.schema = refer(components, nameParts(components, json.schema, name), name);
  }

  for (const operation of Object.values(paths).flatMap((item) => Object.values(item) as Operation[])) {
    const name = pascalCase(operation.operationId);
    for (const each of operation.parameters)
      each.schema = nameParts(components, each.schema, name + pascalCase(each.name));
    nameMessage(operation.requestBody, () => `${name}Body`);
    for (const reply of Object.values(operation.responses)) nameMessage(reply, (schema) => replyName(schema, name));
  }
}
