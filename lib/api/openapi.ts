import { sessionCookie } from "@/lib/accounts/sessions/authenticate-session";
import { version } from "@/package.json";
import { errorSchema } from "./error-answer";
import { inboundPaths } from "./openapi-inbound";
import { nameSchemas } from "./openapi-names";
import { operationOf, REFUSALS } from "./openapi-operation";
import { createDescriber, type Describe, type JsonSchema } from "./openapi-schemas";
import { API_ROOT, ROUTE_GROUPS } from "./route-table";

const INTRODUCTION = [
  "Requests and answers are JSON. A body may have 5 MiB, or 64 KiB where no credentials are needed, and a field that " +
    "isn't listed is refused. Times are ISO 8601 with a time zone.",
  "A list answers `{data, nextCursor}`, newest first. Pass `nextCursor` as `cursor` for the next page, until it is null.",
  "A refusal answers `{error: {code, message, fields?}}` and changes nothing.",
].join("\n\n");

const SECURITY_SCHEMES = {
  apiKey: {
    type: "http",
    scheme: "bearer",
    description:
      "Send `Authorization: Bearer KEY`. A tenant key acts in its own tenant, within its scopes. A platform key " +
      "makes tenants and their keys, and acts in the tenant that the header `Hookwright-Tenant` names.",
  },
  session: {
    type: "apiKey",
    in: "cookie",
    name: sessionCookie("http:").name,
    description:
      `The console uses the cookie that signing in sets, which over HTTPS is named \`${sessionCookie("https:").name}\`. ` +
      "It names its tenant in `Hookwright-Tenant`, and a change must carry the console's own `Origin`.",
  },
};

const RETRY_AFTER = { "Retry-After": { description: "Seconds to wait.", schema: { type: "integer" } } };

function refusalResponses(describe: Describe): Record<string, object> {
  const content = { "application/json": { schema: describe(errorSchema) } };
  return Object.fromEntries(
    Object.entries(REFUSALS).map(([status, { name, meaning }]) => [
      name,
      { description: meaning, content, ...(["429", "503"].includes(status) && { headers: RETRY_AFTER }) },
    ]),
  );
}

export function buildOpenApiDocument(): Record<string, unknown> {
  const schemas: Record<string, JsonSchema> = {};
  const describe = createDescriber(schemas);
  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, routes] of Object.entries(ROUTE_GROUPS)) {
    for (const route of routes)
      (paths[route.path] ??= {})[route.method.toLowerCase()] = operationOf(route, tag, describe);
  }
  Object.assign(paths, inboundPaths(describe));
  const responses = refusalResponses(describe);
  nameSchemas(schemas, paths);
  return {
    openapi: "3.1.0",
    info: { title: "Hookwright API", version, description: INTRODUCTION },
    servers: [{ url: API_ROOT }],
    tags: Object.keys(ROUTE_GROUPS).map((name) => ({ name })),
    paths,
    components: { schemas, responses, securitySchemes: SECURITY_SCHEMES },
  };
}
