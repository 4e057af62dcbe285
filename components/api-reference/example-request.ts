import { exampleId } from "@/lib/api/openapi-examples";
import { ID_PREFIXES, type IdKind } from "@/lib/foundation/ids/public-id";
import type { OpenApiDocument, Operation, Parameter } from "./openapi-document";

export interface Example {
  command: string;
  /** What the reader sets first: the name of each variable in the command, and what it holds. */
  variables: Record<string, string>;
}

export interface Reader {
  origin: string;
  tenant: string;
}

const MEANINGS: Record<string, string> = {
  HOOKWRIGHT_API_KEY: "an API key",
  HOOKWRIGHT_PLATFORM_KEY: "a platform key",
  SESSION: "the value of your session's cookie",
  TOKEN: "the token at the end of the link",
  OLD_PASSWORD: "your password",
  NEW_PASSWORD: "a new password",
  CODE: "the code that your authenticator app shows",
};

/** The document's made-up ids would find nothing, so each becomes a variable such as `$AUTH_CONFIG_ID`. */
const ID_VARIABLES = (Object.keys(ID_PREFIXES) as IdKind[]).map((kind) => {
  const words = kind.replace(/[A-Z]/g, " $&").toLowerCase();
  const name = `${words.replaceAll(" ", "_").toUpperCase()}_ID`;
  return { id: exampleId(kind), name, meaning: `the ${words}'s id, ${ID_PREFIXES[kind]}…` };
});

const VARIABLE = /\$([A-Z_]+)/g;

/** One word for the shell, in which only variables are expanded. */
function quoted(text: string): string {
  const named = ID_VARIABLES.reduce((result, { id, name }) => result.replaceAll(id, () => `$${name}`), text);
  if (named.includes("$") && !/["`\\!]/.test(named)) return `"${named}"`;
  return `'${named.replaceAll("'", String.raw`'\''`).replace(VARIABLE, `'"$&"'`)}'`;
}

function exampleOf({ name, schema }: Parameter): string {
  const example = (schema.examples?.[0] ?? schema.enum?.[0]) as string | undefined;
  return example === undefined ? `$${name.toUpperCase()}` : encodeURIComponent(example);
}

function credentialsOf(document: OpenApiDocument, operation: Operation, { origin }: Reader): string[] {
  if (operation.security.length === 0) return [];
  if (operation.security.some((scheme) => "apiKey" in scheme)) {
    const needsPlatformKey = ["platform", "portal"].includes(operation["x-access"]);
    return [`-H "Authorization: Bearer $HOOKWRIGHT_${needsPlatformKey ? "PLATFORM" : "API"}_KEY"`];
  }
  const cookie = `${origin.startsWith("https:") ? "__Host-" : ""}${document.components.securitySchemes.session.name}`;
  return [`-b "${cookie}=$SESSION"`, `-H ${quoted(`Origin: ${origin}`)}`];
}

/** Null where only a provider, with its own signature, can make the request. */
export function exampleRequest(document: OpenApiDocument, operation: Operation, reader: Reader): Example | null {
  if (operation["x-access"] === "provider") return null;
  const { method, parameters, requestBody } = operation;
  let path = operation.path;
  const query = [];
  for (const parameter of parameters) {
    if (parameter.in === "path") path = path.replace(`{${parameter.name}}`, () => exampleOf(parameter));
    else if (parameter.in === "query" && parameter.required) query.push(`${parameter.name}=${exampleOf(parameter)}`);
  }
  const url = `${reader.origin}${document.servers[0].url}${path}${query.length > 0 ? `?${query.join("&")}` : ""}`;
  const lines = [
    `curl ${method === "GET" ? "" : `-X ${method} `}${quoted(url)}`,
    ...credentialsOf(document, operation, reader),
  ];
  if (parameters.some(({ name }) => name === "Hookwright-Tenant")) {
    lines.push(`-H ${quoted(`Hookwright-Tenant: ${reader.tenant}`)}`);
  }
  const body = requestBody?.content?.["application/json"]?.example;
  if (body) lines.push("-H 'Content-Type: application/json'", `-d ${quoted(JSON.stringify(body, null, 2))}`);

  const command = lines.join(" \\\n").replaceAll("\n", "\n  ");
  const variables = [...command.matchAll(VARIABLE)].map(([, name = ""]): [string, string] => [
    name,
    MEANINGS[name] ?? ID_VARIABLES.find((id) => id.name === name)?.meaning ?? "the text to look for",
  ]);
  return { command, variables: Object.fromEntries(variables) };
}
