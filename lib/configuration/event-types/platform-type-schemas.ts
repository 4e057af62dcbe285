import { z } from "zod";
import { publishableType } from "@/lib/configuration/shared-fields";
import type { KeptRaw } from "@/lib/foundation/json/json-body";
import { listOf, rawJson, text } from "@/lib/foundation/schemas/fields";
import { exampleJson, schemaJson } from "./event-type-schemas";

const MAX_TYPES = 1000;
const MAX_SCHEMA_BYTES = 256 * 1024;

export const RAW_IN_CATALOGUE: KeptRaw = { name: ["schema", "example"], depth: 3, nullable: true };

const platformTypeInput = z
  .strictObject({
    name: publishableType,
    description: text(10_000)
      .nullish()
      .transform((description) => description ?? ""),
    schema: schemaJson
      .refine(({ bytes }) => bytes.length <= MAX_SCHEMA_BYTES, "At most 256 KiB.")
      .nullable()
      .default(null),
    example: exampleJson.nullable().default(null),
    enforceSchema: z.boolean().default(false).meta({ description: "Refuses events whose data doesn't fit `schema`." }),
    deprecated: z.boolean().default(false).meta({ description: "Still published and sent, but no longer offered." }),
  })
  .refine(({ enforceSchema, schema }) => !enforceSchema || schema, {
    path: ["schema"],
    error: "Required to enforce one.",
  });

export const catalogueInput = z.strictObject({ eventTypes: listOf(platformTypeInput, 0, MAX_TYPES) });

const platformTypeSchema = z
  .object({
    name: z.string(),
    description: z.string(),
    schema: schemaJson.nullable(),
    example: rawJson.nullable(),
    enforceSchema: z.boolean(),
    deprecated: z.boolean(),
  })
  .meta({ id: "PlatformEventType" });

export const catalogueSchema = z.object({ eventTypes: z.array(platformTypeSchema) }).meta({ id: "Catalogue" });

export const savedCatalogueSchema = catalogueSchema
  .extend({
    added: z.array(z.string()),
    changed: z.array(z.object({ name: z.string(), fields: z.array(z.string()) })),
    removed: z.array(z.string()),
  })
  .meta({ id: "SavedCatalogue" });

export type PlatformType = z.output<typeof platformTypeSchema>;
export type Catalogue = z.output<typeof catalogueSchema>;
export type SavedCatalogue = z.output<typeof savedCatalogueSchema>;
export type CatalogueChanges = Omit<SavedCatalogue, "eventTypes">;
