// The parts of OpenAPI that our own document uses.
import type { Area } from "@/lib/accounts/access/permissions";
import type { Access } from "@/lib/api/route";

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  format?: string;
  pattern?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  examples?: unknown[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  required?: boolean;
  description?: string;
  schema: Schema;
}

export interface Message {
  $ref?: string;
  description?: string;
  required?: boolean;
  content?: Record<string, { schema: Schema; example?: unknown }>;
}

interface OperationObject {
  operationId: string;
  tags: string[];
  summary: string;
  description: string;
  security: Record<string, unknown>[];
  "x-access": Access | "provider";
  "x-area"?: Area;
  parameters: Parameter[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

export interface Operation extends OperationObject {
  method: string;
  path: string;
}

export interface OpenApiDocument {
  info: { description: string };
  servers: [{ url: string }];
  tags: { name: string }[];
  paths: Record<string, Record<string, OperationObject>>;
  components: {
    schemas: Record<string, Schema>;
    responses: Record<string, Message>;
    securitySchemes: Record<"apiKey" | "session", { name?: string; description: string }>;
  };
}

export function operationsIn({ paths }: OpenApiDocument): Operation[] {
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
}

/** A part with its reference followed. What stands beside the reference wins. */
export function resolve<Part extends { $ref?: string }>(part: Part, components: Record<string, Part>): Part {
  const { $ref, ...own } = part;
  return $ref ? ({ ...components[$ref.slice($ref.lastIndexOf("/") + 1)], ...own } as Part) : part;
}
