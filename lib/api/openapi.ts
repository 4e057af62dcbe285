import { z } from "zod";
import { PERMISSIONS, WHO_HAS, type Permission } from "@/lib/access/permissions";
import { version } from "@/package.json";
import { errorSchema } from "./error-answer";
import type { Access, Route } from "./route";
import { API_ROOT, ROUTE_GROUPS } from "./route-table";

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Describe = (schema: z.ZodType) => JsonSchema;

const WHO_MAY: Record<Access, string> = {
  ...WHO_HAS,
  public: "no credentials",
  authenticated: "any key or session",
  account: "a person who is signed in with their own account",
  platform: "the operator or a platform key",
  operator: "the operator, in the console",
};

const TENANT_HEADER = {
  name: "Hookwright-Tenant",
  in: "header",
  description: "The tenant's slug. A platform key or a session needs it; a tenant key doesn't.",
  schema: { type: "string" },
};

/** Describes a schema as it is on the wire. Those with an id are collected in `components`, and referred to. */
function createDescriber(components: Record<string, JsonSchema>): Describe {
  return (schema) => {
    const generated = z.toJSONSchema(z.object({ schema }), { io: "input", unrepresentable: "any" });
    const { properties, $defs } = JSON.parse(
      JSON.stringify(generated).replaceAll('"#/$defs/', '"#/components/schemas/'),
    ) as { properties: { schema: JsonSchema }; $defs?: Record<string, JsonSchema> };
    Object.assign(components, $defs);
    return properties.schema;
  };
}

function parametersOf(route: Route, describe: Describe): object[] {
  const { properties = {}, required = [] } = route.query ? describe(route.query) : {};
  const inTenant = PERMISSIONS.includes(route.access as Permission) && route.id !== "tenant";
  return [
    ...(route.id ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }] : []),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
    ...(inTenant ? [TENANT_HEADER] : []),
  ];
}

function operationOf(route: Route, tag: string, describe: Describe): object {
  const json = (schema: z.ZodType): object => ({ "application/json": { schema: describe(schema) } });
  const content = route.file
    ? { [route.file]: { schema: { type: "string" } } }
    : route.response && json(route.response);
  const outcomes = { [content ? (route.status ?? 200) : 204]: "Done.", ...route.otherStatuses };
  return {
    operationId: route.name,
    tags: [tag],
    summary: route.summary,
    description: [route.description, `Needs ${WHO_MAY[route.access]}.`].filter(Boolean).join("\n\n"),
    ...(route.access === "public" && { security: [] }),
    parameters: parametersOf(route, describe),
    ...(route.body && { requestBody: { required: !route.body.safeParse({}).success, content: json(route.body) } }),
    responses: {
      ...Object.fromEntries(
        Object.entries(outcomes).map(([status, description]) => [status, { description, content }]),
      ),
      default: { description: "A refusal.", content: json(errorSchema) },
    },
  };
}

export function buildOpenApiDocument(): Record<string, unknown> {
  const schemas: Record<string, JsonSchema> = {};
  const describe = createDescriber(schemas);
  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, routes] of Object.entries(ROUTE_GROUPS)) {
    for (const route of routes)
      (paths[route.path] ??= {})[route.method.toLowerCase()] = operationOf(route, tag, describe);
  }
  return {
    openapi: "3.1.0",
    info: { title: "Hookwright API", version },
    servers: [{ url: API_ROOT }],
    security: [{ apiKey: [] }],
    tags: Object.keys(ROUTE_GROUPS).map((name) => ({ name })),
    paths,
    components: { schemas, securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
  };
}
