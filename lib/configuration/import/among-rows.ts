// The rules that span rows. The server holds a request to them, and the command a whole file.
import { externalIdIn } from "@/lib/accounts/access/tenant-names";
import type { FieldProblems } from "@/lib/foundation/errors";
import { builtInProfile } from "@/lib/wire/profiles/built-in";
import type { ImportRow } from "./import-schemas";

/** The same for each spelling of one name. */
export function tenantKey({ tenant = "" }: ImportRow): string {
  const externalId = externalIdIn(tenant);
  return externalId === undefined ? tenant.trim() : `external:${externalId}`;
}

export function webhookKey(tenant: string, code = ""): string {
  return JSON.stringify([tenant, code.trim().toLowerCase()]);
}

export function signsWithTenantSecret({ profile = "" }: ImportRow): boolean {
  return builtInProfile(profile.trim().toLowerCase())?.secret?.owner === "tenant";
}

function fieldsOfTenant(row: ImportRow): ("tenantName" | "secret")[] {
  return signsWithTenantSecret(row) ? ["tenantName", "secret"] : ["tenantName"];
}

/** What one row says of its tenant holds for the rows that leave it out. */
export function shareTenantFields(rows: ImportRow[]): ImportRow[] {
  const said = new Map<string, string | undefined>();
  const keyOf = (row: ImportRow, field: string): string => `${field} ${tenantKey(row)}`;
  for (const row of rows) {
    for (const field of fieldsOfTenant(row)) said.set(keyOf(row, field), said.get(keyOf(row, field)) ?? row[field]);
  }
  return rows.map((row) => {
    const shared = fieldsOfTenant(row).map((field) => [field, row[field] ?? said.get(keyOf(row, field))] as const);
    return { ...row, ...Object.fromEntries(shared) };
  });
}

/** For each row, where it repeats or contradicts an earlier one. A tenant that exists may go by several names. */
export function conflictsAmong(
  rows: ImportRow[],
  tenantIdOf: (index: number) => string | null | undefined,
  nameRow: (index: number) => string,
): FieldProblems[] {
  const firsts = new Map<string, number>();
  function firstWith(key: string, index: number): number {
    if (!firsts.has(key)) firsts.set(key, index);
    return firsts.get(key) as number;
  }
  return rows.map((row, index) => {
    const problems: FieldProblems = {};
    if (!row.tenant) return problems;
    const tenant = tenantIdOf(index) ?? tenantKey(row);
    const twin = row.code ? firstWith(webhookKey(tenant, row.code), index) : index;
    if (twin !== index)
      problems.code = `The same tenant and code as ${nameRow(twin)}. A code's letter case doesn't count.`;
    for (const field of fieldsOfTenant(row).filter((each) => row[each] !== undefined)) {
      const first = firstWith(`${field} ${tenant}`, index);
      if (rows[first]?.[field]?.trim() === row[field]?.trim()) continue;
      const what = field === "secret" ? "automation secret" : "name";
      problems[field] = `Differs from ${nameRow(first)}, and a tenant has one ${what}.`;
    }
    return problems;
  });
}
