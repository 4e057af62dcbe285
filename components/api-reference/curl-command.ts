import type { OpenApiDocument, Operation, Parameter } from "./openapi-document";

function quoted(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

function exampleOf({ name, schema }: Parameter): string {
  return encodeURIComponent((schema.examples?.[0] ?? schema.enum?.[0] ?? name.toUpperCase()) as string);
}

/** A key comes from `$HOOKWRIGHT_API_KEY`. An operation that no key may call takes its cookie from `$SESSION`. */
export function curlCommand(document: OpenApiDocument, operation: Operation, origin: string, tenant: string): string {
  const { method, parameters, security, requestBody } = operation;
  let path = operation.path;
  const query = [];
  for (const parameter of parameters) {
    if (parameter.in === "path") path = path.replace(`{${parameter.name}}`, exampleOf(parameter));
    else if (parameter.in === "query" && parameter.required) query.push(`${parameter.name}=${exampleOf(parameter)}`);
  }
  const url = `${origin}${document.servers[0].url}${path}${query.length > 0 ? `?${query.join("&")}` : ""}`;
  const lines = [`curl ${method === "GET" ? "" : `-X ${method} `}${quoted(url)}`];

  if (security.some((scheme) => "apiKey" in scheme)) lines.push(`-H "Authorization: Bearer $HOOKWRIGHT_API_KEY"`);
  else if (security.length > 0) {
    const cookie = `${origin.startsWith("https:") ? "__Host-" : ""}${document.components.securitySchemes.session.name}`;
    lines.push(`-b "${cookie}=$SESSION"`, `-H ${quoted(`Origin: ${origin}`)}`);
  }
  if (parameters.some(({ name }) => name === "Hookwright-Tenant")) {
    lines.push(`-H ${quoted(`Hookwright-Tenant: ${tenant}`)}`);
  }
  const example = requestBody?.content?.["application/json"]?.example ?? (requestBody?.required && {});
  if (example) lines.push("-H 'Content-Type: application/json'", `-d ${quoted(JSON.stringify(example, null, 2))}`);
  return lines.join(" \\\n").replaceAll("\n", "\n  ");
}
