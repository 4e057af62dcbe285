// What can be told of rows without the database, by the API's own schemas and destination rules.
import { tenantName, updateTenantInput } from "@/lib/accounts/tenants/tenant-schemas";
import { createWebhookInput } from "@/lib/configuration/webhooks/webhook-schemas";
import { AppError, type FieldProblems } from "@/lib/foundation/errors";
import { validate } from "@/lib/foundation/schemas/validate";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import type { z } from "zod";
import type { ImportRow } from "./import-schemas";

const REQUIRED = ["tenant", "code", "url"] as const;
const LOOKUPS_AT_ONCE = 64;
const PASSED_HOST_MS = 10 * 60_000;

const rowFields = createWebhookInput
  .pick({ code: true, url: true, events: true, profile: true, secret: true, status: true, description: true })
  .extend({ tenant: tenantName.optional(), tenantName: updateTenantInput.shape.name });

export type RowFields = z.output<typeof rowFields>;

export interface ParsedRow {
  /** Those that are well formed. */
  fields: RowFields;
  problems: FieldProblems;
  /** Why no new webhook may have its URL. */
  hostProblem?: string | null;
}

function parseRow(row: ImportRow): ParsedRow {
  const missing = Object.fromEntries(
    REQUIRED.flatMap((field) => (row[field] !== undefined ? [] : [[field, "Required."]])),
  );
  try {
    return { fields: validate(rowFields, row), problems: missing };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const malformed = new Set(Object.keys(error.fields ?? {}).map((path) => path.split(".")[0]));
    const rest = Object.fromEntries(Object.entries(row).filter(([field]) => !malformed.has(field)));
    return { fields: validate(rowFields, rest), problems: { ...missing, ...error.fields } };
  }
}

/** A file comes in many requests, and twice. Each delivery has its address checked anyway. */
const passedHosts = perProcess(() => new Set<string>());

async function hostProblems(services: Services, urls: string[]): Promise<Map<string, string>> {
  const passed = passedHosts(services);
  const problems = new Map<string, string>();
  const unchecked = new Map(urls.map((url) => [new URL(url).hostname, url]))
    .entries()
    .filter(([host]) => !passed.has(host));
  async function checkInTurn(): Promise<void> {
    for (const [host, url] of unchecked) {
      const problem = await services.egress.destinationProblem(url);
      if (problem) {
        problems.set(host, problem);
      } else {
        passed.add(host);
        setTimeout(() => passed.delete(host), PASSED_HOST_MS).unref();
      }
    }
  }
  await Promise.all(Array.from({ length: LOOKUPS_AT_ONCE }, checkInTurn));
  return problems;
}

/** Asks DNS, so it is called before the transaction. */
export async function parseRows(services: Services, rows: ImportRow[]): Promise<ParsedRow[]> {
  const parsed = rows.map(parseRow);
  const problems = await hostProblems(
    services,
    parsed.flatMap(({ fields }) => fields.url ?? []),
  );
  return parsed.map((row) => ({
    ...row,
    hostProblem: row.fields.url && problems.get(new URL(row.fields.url).hostname),
  }));
}
