// The paths that app.ts serves outside the route table: their callers hold no key, and their bodies aren't ours.
import { z } from "zod";
import { inboxRequestSchema } from "@/lib/configuration/inbox/inbox-schemas";
import { INBOX_PATH } from "@/lib/configuration/webhooks/find-webhook";
import { ADAPTERS } from "@/lib/publishing/inbound/adapter-table";
import { OUTCOMES } from "@/lib/publishing/sources/request-outcomes";
import { ADAPTER_NAMES, adapterPath, SOURCE_KINDS } from "@/lib/publishing/sources/source-kinds";
import { SOURCE_PATH } from "@/lib/publishing/sources/view-sources";
import { errorSchema } from "./error-answer";
import { exampleId } from "./openapi-examples";
import { refusalRef } from "./openapi-operation";
import { BYTES, type Describe, type JsonSchema } from "./openapi-schemas";
import { API_ROOT } from "./route-table";

const TEXT = { schema: { type: "string" } };
const json = (schema: JsonSchema): object => ({ "application/json": { schema } });
const inPath = (name: string, schema: JsonSchema): object => ({ name, in: "path", required: true, schema });

function sourceRefusals(describe: Describe): Record<number, object> {
  const refusals = Object.entries(OUTCOMES).filter(([, { status }]) => status !== 200);
  return Object.fromEntries(
    [...Map.groupBy(refusals, ([, { status }]) => status)].map(([status, outcomes]) => {
      const codes = outcomes.map(([code]) => `\`${code}\``).join(", ");
      return [status, { description: `Refused: ${codes}.`, content: json(describe(errorSchema)) }];
    }),
  );
}

function sourceOperations(describe: Describe): Record<string, object> {
  const categories = [...new Set(ADAPTER_NAMES.map((name) => SOURCE_KINDS[name].category))];
  const receipt = z.object({ published: z.int(), duplicates: z.int() });
  const acknowledgements = Object.values(ADAPTERS).flatMap(({ acknowledgement }) => acknowledgement ?? []);
  const xml = Object.fromEntries(acknowledgements.map(({ contentType }) => [contentType, TEXT]));
  const common = {
    tags: ["Sources"],
    "x-access": "provider",
    "x-area": "sources",
    security: [],
    parameters: [
      inPath("category", { type: "string", enum: categories }),
      inPath("adapter", { type: "string", enum: ADAPTER_NAMES }),
      inPath("sourceId", { type: "string", examples: [exampleId("source")] }),
    ],
  };
  const refusals = { ...sourceRefusals(describe), 404: refusalRef(404), 503: refusalRef(503) };
  return {
    post: {
      ...common,
      operationId: "receiveAtSource",
      summary: "Receive a provider's webhook",
      description:
        `This is a source's \`url\`, for one of ${ADAPTER_NAMES.map((name) => `\`${adapterPath(name)}\``).join(", ")}. ` +
        "The provider calls it, with its own body and its own signature or password in place of a key. " +
        "The events in it are published in the source's tenant, without those seen in the last 30 days.",
      requestBody: {
        required: true,
        content: {
          ...json({ description: "Whatever the provider sends, up to 5 MiB." }),
          "application/x-www-form-urlencoded": { schema: { type: "object" } },
        },
      },
      responses: {
        200: {
          description:
            "Committed, or known already. Twilio and Bandwidth get an empty `<Response/>` instead of counts.",
          content: { ...json(describe(receipt)), ...xml },
        },
        ...refusals,
      },
    },
    get: {
      ...common,
      operationId: "receiveAtSourceByGet",
      summary: "Receive a provider's handshake or GET",
      description:
        "WhatsApp checks a source's `url` with `hub.mode`, `hub.verify_token` and `hub.challenge` in the query. " +
        "Twilio may be set to send its fields in the query, signed as its POSTs are.",
      responses: {
        200: {
          description: "WhatsApp's challenge, or `<Response/>`.",
          content: { "text/plain": TEXT, "text/xml": TEXT },
        },
        ...refusals,
      },
    },
  };
}

function inboxOperation(describe: Describe): object {
  const receipt = z.object({ inbox: z.literal("received"), signature: inboxRequestSchema.shape.signature });
  const content = json(describe(receipt));
  return {
    operationId: "receiveInInbox",
    tags: ["Test inboxes"],
    "x-access": "public",
    summary: "Receive a request in a test inbox",
    description: "This is a test inbox's `url`, which workers deliver to. The token in it is the only credential.",
    security: [],
    parameters: [inPath("token", { type: "string" })],
    requestBody: { description: "Any bytes of any media type, up to 6 MiB.", content: BYTES },
    responses: {
      200: { description: "Stored.", content },
      404: refusalRef(404),
      413: refusalRef(413),
      default: { description: "Stored, and answered with the inbox's `answerStatus`.", content },
    },
  };
}

const DOCUMENT_OPERATION = {
  operationId: "getOpenApiDocument",
  tags: ["Status"],
  "x-access": "public",
  summary: "Read this document",
  description: "Needs no credentials.",
  security: [],
  parameters: [],
  responses: { 200: { description: "OpenAPI 3.1.", content: json({ type: "object", additionalProperties: true }) } },
};

export function inboundPaths(describe: Describe): Record<string, Record<string, object>> {
  return {
    [`${SOURCE_PATH.slice(API_ROOT.length)}/{category}/{adapter}/{sourceId}`]: sourceOperations(describe),
    [`${INBOX_PATH.slice(API_ROOT.length)}/{token}`]: { post: inboxOperation(describe) },
    "/openapi.json": { get: DOCUMENT_OPERATION },
  };
}
