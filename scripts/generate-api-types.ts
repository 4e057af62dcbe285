import { mkdirSync, writeFileSync } from "node:fs";
import openapiTypescript, { astToString } from "openapi-typescript";
import { buildOpenApiDocument } from "@/lib/api/openapi";

// A field with a default is optional in a request.
const types = await openapiTypescript(JSON.stringify(buildOpenApiDocument()), { defaultNonNullable: false });
mkdirSync("sdk/generated", { recursive: true });
writeFileSync("sdk/generated/openapi.ts", astToString(types));
