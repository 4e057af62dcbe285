import { z } from "zod";
import { idOf, listOf } from "@/lib/foundation/schemas/fields";

/** Each new tenant takes an advisory lock, and PostgreSQL has room for a few thousand in all. */
export const MAX_ROWS_AT_ONCE = 250;

const cell = z.string().max(5000);

/** Only its shape. What is wrong with a value is answered for each row, beside what is wrong with the others. */
export const importRow = z
  .strictObject({
    tenant: cell.meta({ description: "Required: a slug or `external:ID`. A missing tenant is made." }),
    code: cell.meta({ description: "Required. It tells whether the webhook exists." }),
    url: cell.meta({ description: "Required." }),
    events: listOf(z.string().max(500), 0, 1000),
    profile: cell,
    secret: cell,
    status: cell,
    description: cell,
    tenantName: cell.meta({ description: "The name of a tenant that is made." }),
  })
  .partial()
  .meta({ id: "ImportRow" });

export const importInput = z.strictObject({
  rows: listOf(importRow, 0, MAX_ROWS_AT_ONCE).default([]),
  dryRun: z.boolean().optional().meta({ description: "Answers with each row's problems, and saves nothing." }),
  generateSecrets: z.boolean().optional().meta({ description: "Lets a signed profile's row come without a secret." }),
});

const difference = z.object({
  field: z.string(),
  stored: z.string().optional().meta({ description: "Never a secret, and of a URL only the origin." }),
  given: z.string().optional(),
});

const rowResult = z.object({
  problems: z.record(z.string(), z.string()).meta({ description: "By field. Only a dry run answers with any." }),
  tenantId: idOf("tenant").nullable().meta({ description: "Null for a tenant that didn't exist before." }),
  exists: z.boolean().meta({ description: "Whether the webhook existed, and so was left as it is." }),
  differences: z.array(difference),
  notes: z.array(z.string()),
  secret: z.string().optional().meta({
    description: "A generated secret. That of a dry run isn't stored: keep it, then send it as the row's own.",
  }),
  publicKey: z.string().optional().meta({ description: "Set for a webhook that signs with a key pair." }),
});

export const importResultSchema = z
  .object({ rows: z.array(rowResult).meta({ description: "In the order of the request's." }) })
  .meta({ id: "ImportResult" });

export const exportedRowSchema = z
  .object({
    tenant: z.string().meta({ description: "`external:ID` where it has one, else its slug." }),
    code: z.string(),
    url: z.string(),
    events: z.array(z.string()),
    profile: z.string(),
    status: z.string(),
    description: z.string(),
    tenantName: z.string(),
  })
  .meta({ id: "ExportedRow" });

export const COLUMNS = importRow.keyof().options;

export type Column = (typeof COLUMNS)[number];
export type ImportRow = z.output<typeof importRow>;
export type ImportInput = z.output<typeof importInput>;
export type Difference = z.output<typeof difference>;
export type RowResult = z.output<typeof rowResult>;
export type ImportResult = z.output<typeof importResultSchema>;
export type ExportedRow = z.output<typeof exportedRowSchema>;
