import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { StartupError } from "@/lib/foundation/errors";
import { serialize } from "@/lib/foundation/http/json-response";
import { MAX_DEPTH } from "@/lib/foundation/json/json-scan";
import { JsonPart } from "@/lib/publishing/inbound/json-part";
import { yamlToJson } from "./exact-json";
import { readWebhooks } from "./openapi-webhooks";

const MAX_FILE_BYTES = 32 * 1024 * 1024;

export interface CatalogueFile {
  /** For `PUT /platform/event-types`. */
  body: Buffer;
  /** Says a refusal's paths as the file has them. */
  reword: (refusal: string) => string;
}

function toJson(path: string, bytes: Buffer): string {
  if (bytes.length > MAX_FILE_BYTES) throw new StartupError("It is over 32 MiB.");
  if (!isUtf8(bytes) || bytes.includes(0)) throw new StartupError("It isn't UTF-8 text. Save it as UTF-8.");
  const text = new TextDecoder().decode(bytes);
  const isJson = /\.(json|ya?ml)$/i.test(path) ? /json$/i.test(path) : /^\s*[{[]/.test(text);
  try {
    if (!isJson) return yamlToJson(text);
    JSON.parse(text);
    return text;
  } catch (error) {
    throw new StartupError(`It isn't valid ${isJson ? "JSON" : "YAML"}. ${(error as Error).message.trim()}`);
  }
}

/** JSON or YAML, with `eventTypes` or an OpenAPI document. */
export async function readCatalogueFile(path: string): Promise<CatalogueFile> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new StartupError(code === "ENOENT" ? "There is no such file." : `It can't be read (${code}).`);
  });
  const json = Buffer.from(toJson(path, bytes));
  const document = JsonPart.parse(json);
  if (!document.exists) throw new StartupError(`It is nested more than ${MAX_DEPTH} levels deep.`);
  if (document.at("eventTypes").exists) return { body: json, reword: (refusal) => refusal };
  if (!document.at("openapi").exists && !document.at("webhooks").exists) {
    throw new StartupError("Expected `eventTypes` with a list of types, or an OpenAPI 3.1 document with `webhooks`.");
  }
  const eventTypes = readWebhooks(document);
  return {
    body: Buffer.from(serialize({ eventTypes })),
    reword: (refusal) =>
      refusal.replace(/eventTypes\.(\d+)/g, (_path, index: string) => `webhooks.${eventTypes[Number(index)]?.name}`),
  };
}
